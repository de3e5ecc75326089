"""The characters and tokens that players choose from."""

from typing import NamedTuple

from tui.art.picture import Picture
from tui.words.i18n import N_


class Token(NamedTuple):
    id: str
    shape: str
    name: str


TOKENS = {
    token.id: token
    for token in (
        Token("disc", "●", N_("Disc")),
        Token("peak", "▲", N_("Peak")),
        Token("block", "■", N_("Block")),
        Token("gem", "◆", N_("Gem")),
        Token("star", "★", N_("Star")),
        Token("wedge", "▼", N_("Wedge")),
        Token("heart", "♥", N_("Heart")),
        Token("clover", "♣", N_("Trefoil")),
    )
}


class Temperament(NamedTuple):
    name: str
    about: str


TEMPERAMENTS = {
    "steady": Temperament(N_("steady"), N_("A steady CPU plays by the numbers.")),
    "cautious": Temperament(N_("cautious"), N_("A cautious CPU keeps money back and takes few risks.")),
    "bold": Temperament(N_("bold"), N_("A bold CPU spends freely and pushes its luck.")),
    "dealer": Temperament(N_("keen to deal"), N_("A CPU keen to deal is quick to buy and to trade.")),
    "stubborn": Temperament(N_("stubborn"), N_("A stubborn CPU gives nothing away.")),
}


class Character(NamedTuple):
    id: str
    name: str
    colour: str
    temperament: str
    about: str
    portrait: Picture
    talk: dict[str, tuple[str, ...]]
    """What it says in each of the moods of `tui.play.talk`."""
    openings: tuple[str, str]
    """How it begins an offer to `{you}`, and a refusal."""


def _character(
    id: str, name: str, temperament: str, about: str, colours: tuple[str, str], face: str, *talk: str
) -> Character:
    """`face` is drawn in the character's colour (c), its shade (d) and a few that all share."""
    own, shade = colours
    inks = {"c": own, "d": shade, "k": "#1a1626", "w": "#fff8ea", "y": "#ffb52e", "r": "#f0607a"}
    hello, glad, proud, sore, sulky, won, offer, refusal = talk
    moods = {"hello": (hello,), "glad": (glad, proud), "sore": (sore, sulky), "won": (won,)}
    return Character(id, name, own, temperament, about, Picture.of(face, inks), moods, (offer, refusal))


_ALL = (
    _character(
        "robot",
        N_("Bolt"),
        "steady",
        N_("A robot who counts everything twice."),
        ("#5ce1e6", "#2f9aa8"),
        """
        ....rr....  ....dd....  .cccccccc.  .cccccccc.  dckwcckwcd
        dckkcckkcd  .cccccccc.  .cckkkkcc.  .cccccccc.  ..dddddd..
        """,
        N_("All systems ready. Let us begin."),
        N_("Exactly as calculated."),
        N_("Happiness level: rising."),
        N_("That was not in my forecast."),
        N_("Recalculating. Please wait."),
        N_("Victory confirmed. Thank you for playing."),
        N_("Proposal for {you}."),
        N_("Negative, {you}."),
    ),
    _character(
        "owl",
        N_("Sage"),
        "cautious",
        N_("An owl who keeps something for a rainy night."),
        ("#d9a0ff", "#9461c9"),
        """
        dd......dd  .dccccccd.  cwwwccwwwc  cwkwccwkwc  cwkwyywkwc
        ccwcyycwcc  dccccccccd  ddcwccwcdd  .dccwwccd.  ..yy..yy..
        """,
        N_("No need to hurry. The night is long."),
        N_("Patience pays, you see."),
        N_("A small step, but a safe one."),
        N_("Hoo. This is why one saves."),
        N_("I feared as much."),
        N_("Slow wings fly furthest."),
        N_("Consider this, {you}."),
        N_("Hoo. I think not, {you}."),
    ),
    _character(
        "frog",
        N_("Puddle"),
        "bold",
        N_("A frog who leaps first and looks later."),
        ("#c3f06b", "#76ad3a"),
        """
        .ccc..ccc.  cwwwccwwwc  cwkkcckkwc  cwkkcckkwc  cccccccccc
        rccccccccr  ckcccccckc  cckkkkkkcc  .cccccccc.  dd.dddd.dd
        """,
        N_("Last one in is a tadpole!"),
        N_("What a splash!"),
        N_("Hop, hop, hooray!"),
        N_("Oof. Belly flop."),
        N_("I'll bounce back. I always do."),
        N_("Biggest frog in the pond!"),
        N_("Jump at this, {you}!"),
        N_("I won't leap at that, {you}!"),
    ),
    _character(
        "fox",
        N_("Rusty"),
        "dealer",
        N_("A fox who has a price for everything."),
        ("#ffab91", "#d9683f"),
        """
        dd......dd  dwd....dwd  dwccccccwd  cccccccccc  cckcccckcc
        wckcccckcw  wwwccccwww  .wwwkkwww.  ..wwwwww..  ...dddd...
        """,
        N_("I'm sure we can come to an arrangement."),
        N_("Business is good today."),
        N_("Now that is what I call a bargain."),
        N_("Could we talk about a discount?"),
        N_("Ouch. Right in the purse."),
        N_("A pleasure doing business with you all."),
        N_("Just for you, {you}."),
        N_("Nice try, {you}."),
    ),
    _character(
        "cat",
        N_("Mochi"),
        "stubborn",
        N_("A cat who sits on what is hers."),
        ("#f5f5f5", "#a5a9b8"),
        """
        dd......yy  drd....yry  dddccccyyy  ddccccccyy  cccccccccc
        cckcccckcc  dckcccckcd  ccccrrcccc  .dccccccd.  ..rryyrr..
        """,
        N_("This seat is mine. So is that one."),
        N_("Mine. Purr."),
        N_("Naturally."),
        N_("I meant to do that."),
        N_("Hmph. I shall remember this."),
        N_("You may applaud. Then I shall nap."),
        N_("I shall allow this, {you}."),
        N_("Hmph. No, {you}."),
    ),
    _character(
        "rabbit",
        N_("Poppy"),
        "dealer",
        N_("A rabbit who would swap with anyone."),
        ("#ff8fc7", "#c95a97"),
        """
        .cc....cc.  .cwc..cwc.  .cwc..cwc.  ..cc..cc..  .cccccccc.
        cckcccckcc  cckcccckcc  cdcwrrwcdc  .ccwwwwcc.  ..cccccc..
        """,
        N_("Hello, everyone! Anything to swap?"),
        N_("Oh, lovely! Just what I wanted!"),
        N_("My ears are tingling!"),
        N_("Oh no, there go my carrots."),
        N_("We're still friends, aren't we?"),
        N_("I won? Carrot cake for everyone!"),
        N_("Ooh, swap with me, {you}!"),
        N_("Oh, sorry, {you}!"),
    ),
    _character(
        "penguin",
        N_("Floe"),
        "cautious",
        N_("A penguin who tests the ice at every step."),
        ("#7fa8ff", "#4668c4"),
        """
        ...cccc...  ..cccccc..  .cwwccwwc.  .cwkwwkwc.  .cwwyywwc.
        .cwwwwwwc.  dcrrrrrrcd  dcwwwwrwcd  .cwwwwwwc.  ..yy..yy..
        """,
        N_("After you. No, really, after you."),
        N_("Solid ice at last."),
        N_("That went better than I dared hope."),
        N_("Brr. That was a cold one."),
        N_("I knew the ice was thin."),
        N_("Goodness. And I never slipped."),
        N_("If I may, {you}."),
        N_("Thin ice, {you}."),
    ),
    _character(
        "lion",
        N_("Duke"),
        "bold",
        N_("A lion who spends like a king."),
        ("#f2e45c", "#c9812e"),
        """
        ..dddddd..  .dddddddd.  ddccccccdd  dckcccckcd  dckcccckcd
        dccckkcccd  dccwwwwccd  ddcwrrwcdd  .ddccccdd.  ..dddddd..
        """,
        N_("Make way. The king has come to play."),
        N_("Fortune loves a lion!"),
        N_("Ha! The lion's share!"),
        N_("Grr. A mere scratch."),
        N_("Who dares pull my tail?"),
        N_("Hear me roar! Well played, all of you."),
        N_("A royal offer, {you}!"),
        N_("Grr. I decline, {you}."),
    ),
)

CHARACTERS = {character.id: character for character in _ALL}
