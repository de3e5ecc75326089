"""The pages around the tables: set-up, profiles, settings and keys."""

LAYOUTS = {
    "Challenge": "tui.screens.challenge:ChallengePage",
    "Effects": "tui.screens.settings:EffectsPage",
    "Looks": "tui.screens.looks:LooksPicker",
    "NewGame": "tui.screens.setup:SetupPage",
    "Preferences": "tui.screens.settings:SettingsPage",
    "Profiles": "tui.screens.profiles:ProfilesPage",
    "Skins": "tui.metropolis.table.skin_page:SkinPage",
    "Sound": "tui.screens.settings:SoundPage",
}
