"""Online play in a terminal: the layouts of the drafts in `tui.play.online`."""

LAYOUTS = {
    "FormDraft": "tui.online.forms:OnlineForm",
    "RunningServer": "tui.online.host_page:HostingPage",
    "Lobby": "tui.online.lobby:LobbyPage",
    "WaitingRoom": "tui.online.waiting_room:WaitingRoomPage",
    "LeagueRoom": "tui.online.league:LeaguePage",
    "Chat": "tui.online.chat:ChatDialog",
    "Invitation": "tui.online.sharing:CodeDialog",
    "ServerRanking": "tui.online.standings:RankingDialog",
}
