"""One player with many connections and devices, and a waiting room that waits."""

import pytest

from engine.online.client.glance import glance
from engine.online.client.keyring import Secret
from engine.online.wire import news, requests
from engine.online.wire.limits import DAY, Rate
from engine.online.wire.requests import Browse, Configure, Create, Enter, Leave, Say, Setup, Share
from tests.engine.online.rig import finish, refusal, until
from tests.engine.online.test_compatibility import restore_sample

DAYS = Setup(game="zooloretto", seats=2, days_per_move=3, private=True)
REVOKE = Share(on=False, everything=True)


async def window(rig, client, code=None):
    other = await rig.client(client.who.name, secret=client.secret)
    if code:
        await other.ask(Enter(code=code))
    return other


async def games(rig, client):
    lobby = await window(rig, client)
    await lobby.ask(Browse())
    await rig.vanish(lobby)
    return {table.code for table in lobby.tables.yours}


async def new_table(client):
    await client.ask(Create(setup=DAYS))
    await client.ask(requests.Ready())
    return client.table.code


async def personal_code(client):
    await client.ask(Share(everything=True))
    return client.personal_code


async def sweeps(rig):
    for _ in range(3):
        await rig.server.lobby.sweep()


async def test_two_windows_at_one_table_hear_everything_and_either_moves(rig):
    ada, ben = await rig.start(position={}, dice=["1 2"])
    again = await window(rig, ada, ada.table.code)
    await again.play("0 roll")
    await ada.play("0 auction")
    await ada.ask(requests.LeaveBid(lot=3, most=70))
    await ben.ask(Say(text="hello"))
    for client in (ada, again):
        await client.sync()
        assert client.moves == ben.moves and [line.text for line in client.chat] == ["hello"]
    assert again.game.highest_bid == 70 and ben.game.highest_bid is None
    assert ben.table.spectators == [] and rig.server.lobby.head_count == 2


async def test_a_seat_is_present_until_its_last_window_has_gone(rig):
    ada, ben = await rig.start(position={})
    again = await window(rig, ada, ada.table.code)
    await ada.ask(Leave())
    await ben.sync()
    assert ben.table.chairs[0].present and ben.absences == []
    await again.ask(Leave())
    await ben.sync()
    assert not ben.table.chairs[0].present and ben.absences == [(0, "dropped")]


async def test_closing_one_window_of_a_waiting_room_gives_up_nothing(rig):
    ada, _ = await rig.gather()
    await (await window(rig, ada, ada.table.code)).ask(Leave())
    await ada.ask(requests.Start())
    assert ada.game.seat == 0


async def test_windows_at_different_tables_are_one_player(rig):
    ada, ben = await rig.start(position={})
    second = await window(rig, ada)
    codes = {ada.table.code, await new_table(second)}
    assert await games(rig, ada) == codes
    await ada.play("0 roll")
    await ben.ask(requests.Resign())
    await until(lambda: ada.latest(news.Finished) and second.latest(news.Finished))
    assert second.latest(news.Finished).seat == 0 and second.table.setup.game == "zooloretto"


async def test_a_spectator_with_two_windows_counts_once_and_hears_asides_in_both(rig):
    await rig.serve(spectators=1)
    ada, _ = await rig.start()
    sam = await rig.spectator(ada)
    again = await window(rig, sam, ada.table.code)
    await again.ask(Say(text="psst"))
    await sam.sync()
    await ada.sync()
    assert ada.table.spectators == ["Sam"] and not ada.chat and len(sam.chat) == len(again.chat) == 1


async def test_one_window_too_many_ends_the_oldest(rig):
    await rig.serve(windows=2)
    ada = await rig.client()
    second, third = await window(rig, ada), await window(rig, ada)
    assert await refusal(ada.running) == "replaced"
    await second.sync()
    await third.sync()


async def test_windows_that_reconnect_at_once_all_get_back_to_their_table(rig):
    ada, _ = await rig.start(position={})
    windows = [ada, await window(rig, ada, code := ada.table.code)]
    await rig.kill()
    await rig.serve(messages=Rate(12, 3))
    await until(lambda: code in rig.tables and len(rig.tables[code].guests) == 3)
    assert not any(client.latest(news.Left) for client in windows)


async def test_one_code_carries_every_game_both_ways_and_outlasts_a_restart(rig):
    ada, _ = await rig.start(position={})
    second, phone = await window(rig, ada), await rig.client("Phone")
    adas, phones = {ada.table.code, await new_table(second)}, await new_table(phone)
    code = await personal_code(ada)
    await phone.ask(Enter(code=code.upper().replace("-", " ")))
    await phone.play("0 roll")
    adas |= {await new_table(second), await new_table(await window(rig, phone))}
    assert code[-9:] not in str(rig.server.lobby.store.read("SELECT * FROM personal_codes"))
    assert rig.server.lobby.player_with_code(code).name == "Ada"

    await rig.kill()
    await rig.serve("a password, which those with a seat do not need")
    assert await games(rig, ada) == adas and await games(rig, phone) == {*adas, phones}
    for table in (*adas, phones):
        assert (await window(rig, phone, table)).table.seat == 0


async def test_a_code_from_the_lobby_leads_to_the_lobby_and_its_device_is_known_at_a_glance(rig):
    ada, phone = await rig.client(), await rig.client("Phone")
    table = await new_table(await window(rig, ada))
    await phone.ask(Browse())
    assert phone.tables.linked is False
    await phone.ask(Enter(code=await personal_code(ada)))
    await until(lambda: phone.tables.linked)
    assert phone.table is None and [each.code for each in phone.tables.yours] == [table]
    await rig.vanish(phone)
    await until(lambda: len(rig.server.lobby.guests) == 2)
    assert [each.code for each in await glance(Secret(phone.secret, rig.address.location))] == [table]


async def test_each_device_gets_the_record_and_the_result_is_the_players(rig):
    ada, ben = await rig.start("zooloretto")
    phone = await rig.client("Phone")
    await phone.ask(Enter(code=await personal_code(ada)))
    await rig.vanish(phone)
    await finish(ada, ben)
    await ada.ask(requests.Kept(record=ada.latest(news.Finished).record["id"]))
    phone = await window(rig, phone)
    await phone.ask(requests.AskRanking(game="zooloretto"))
    assert phone.latest(news.Finished).seat == 0
    assert [row.name for row in phone.latest(news.Ranking).standings if row.you] == ["Ada"]


async def test_revoking_ends_every_code_and_leaves_a_device_its_own_games(rig):
    ada, _ = await rig.start(position={})
    phone, tablet = await rig.client("Phone"), await rig.client("Tablet")
    own = await new_table(phone)
    await ada.ask(Share())
    await tablet.ask(Enter(code=(of_seat := ada.personal_code)))
    await phone.ask(Enter(code=(of_all := await personal_code(ada))))
    for request in (Share(), Share(on=False), Share(everything=True)):
        assert await refusal(phone.ask(request)) == "not-owner"
    assert await refusal(tablet.ask(Enter(code=of_all[:-1]))) == "bad-personal-code"

    await (await window(rig, ada)).ask(REVOKE)
    for device, code in ((phone, of_all), (tablet, of_seat)):
        assert await refusal(device.ask(Enter(code=code))) == "bad-personal-code"
        assert device.latest(news.Left).revoked and device.table is None
    assert await games(rig, phone) == {own} and await games(rig, tablet) == set()
    await ada.play("0 roll")


async def test_a_device_can_end_only_its_own_link_and_there_are_only_so_many(rig):
    await rig.serve(devices=2)
    ada, ben = await rig.start()
    phone, tablet, laptop = [await rig.client(name) for name in ("Phone", "Tablet", "Laptop")]
    enter = Enter(code=await personal_code(ada))
    assert await refusal(ben.ask(enter)) == "seated-already"
    for device in (ada, phone, phone, tablet):
        await device.ask(enter)
    assert await refusal(laptop.ask(enter)) == "too-many-devices"
    await phone.ask(REVOKE)
    await laptop.ask(enter)
    assert [len(await games(rig, device)) for device in (ada, phone, tablet, laptop)] == [1, 0, 1, 1]


async def test_a_file_of_version_3_opens_with_its_code_its_device_and_its_clock(rig):
    restore_sample(rig.data, 3)
    rig.skipped = 30 * DAY
    phone, tablet = await rig.client("Phone", secret="p" * 32), await rig.client("Tablet")
    await phone.ask(Enter(code="panda-4827"))
    await tablet.ask(Enter(code="panda-4827-abcd-efgh-jkmn-pqrs"))
    assert phone.game.seat == tablet.game.seat == 1 and phone.moves == ["0 roll", "* dice 1 2"]
    assert phone.game.seconds_to_decide() == pytest.approx(3 * DAY, abs=200)


async def test_a_removed_player_is_removed_on_every_device(rig):
    ada, ben = await rig.gather()
    phone = await rig.client("Phone")
    await phone.ask(enter := Enter(code=await personal_code(ben)))
    await ada.ask(requests.Remove(seat=1))
    await phone.ask(enter)
    assert phone.latest(news.Left).removed and phone.table is None
    assert await refusal(phone.ask(Enter(code=ada.table.code))) == "removed"


async def test_a_dropped_creator_keeps_the_seat_and_the_table_for_ten_minutes(rig):
    await rig.serve(grace_seconds=0)
    ada, ben = await rig.gather()
    await rig.vanish(ada)
    await until(lambda: not ben.table.chairs[0].present)
    for rig.skipped, kept in ((0, True), (480, True), (601, False)):
        await sweeps(rig)
        await ben.sync()
        assert (ben.table.chairs[0] is not None) == kept != ben.table.creator


async def test_the_creators_part_goes_to_somebody_who_is_there(rig):
    ada, ben, cleo = await rig.gather(people=3)
    await rig.vanish(ben)
    await until(lambda: not cleo.table.chairs[1].present)
    await ada.ask(Leave())
    await cleo.sync()
    assert cleo.table.creator


@pytest.mark.parametrize("seated", [True, False])
async def test_a_creator_who_vanishes_from_a_game_passes_the_part_on(rig, seated):
    await rig.serve(grace_seconds=0)
    rig.stage({"turn": 1})
    ada, ben = await rig.gather()
    if not seated:
        await ada.ask(requests.Stand())
        await ada.ask(requests.AddCpu(who=requests.Who(name="CPU"), level="easy"))
    await ada.ask(requests.Start())
    await rig.vanish(ada)
    await until(lambda: len(rig.tables[ben.table.code].guests) == 1)
    await until(lambda: not seated or ben.absences)
    await sweeps(rig)
    await ben.sync()
    assert not ben.table.creator
    rig.skipped = 3600
    await until(lambda: ben.table.creator)


@pytest.mark.parametrize(
    ("change", "ready"),
    [({}, True), ({"finish_round": False}, True), ({"pace": "fast"}, False), ({"minutes": 30}, False)],
)
async def test_only_changed_terms_unready_anyone(rig, change, ready):
    ada, _ = await rig.gather()
    await ada.ask(Configure(setup=Setup(game="metropolis", seats=2, **change)))
    assert ada.table.chairs[1].ready == ready


async def test_a_removed_player_has_not_walked_away_but_one_who_rests_and_leaves_has(rig):
    ada, _, cleo = await rig.start(people=3, position={"players": [{}, {}, {}]})
    await ada.ask(requests.Remove(seat=1))
    await cleo.ask(requests.Rest())
    await cleo.ask(Leave())
    await ada.sync()
    assert ada.absences == [(1, "stand-in"), (2, "rest"), (2, "dropped")]
