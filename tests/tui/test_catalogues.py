import gettext

import pytest

from tui.locale import check
from tui.prefs.settings import settings
from tui.words import i18n


def test_every_message_has_its_japanese():
    assert check.missing("ja") == []


def test_no_entry_is_unused_doubled_or_has_other_placeholders():
    assert list(check.faults("ja")) == []


def test_the_check_finds_each_kind_of_fault(tmp_path, monkeypatch):
    (tmp_path / "ja").mkdir()
    (tmp_path / "ja/a.po").write_text('msgid "{time} left"\nmsgstr "{when}"\n\nmsgid "Gone"\nmsgstr "x"\n')
    (tmp_path / "ja/b.po").write_text('msgid "{time} left"\nmsgstr "{time}"\n')
    monkeypatch.setattr(check, "CATALOGUES", tmp_path)
    assert [fault.split(": ")[1] for fault in check.faults("ja")] == [
        "placeholders differ",
        "unused",
        "also in a.po",
    ]
    assert check.Message("Game menu") in check.missing("ja")


@pytest.mark.parametrize(
    ("environ", "language"),
    [
        ({"LANG": "ja_JP.UTF-8"}, "ja"),
        ({"LC_ALL": "C", "LANG": "ja_JP.UTF-8"}, "en"),
        ({"LANGUAGE": "fr:ja:en"}, "ja"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
    ],
)
def test_the_language_follows_the_locale(environ, language):
    assert i18n.locale_language(environ) == language


def test_a_damaged_cache_is_compiled_again(home):
    compile_catalogue = i18n.catalogue.__wrapped__
    compile_catalogue("ja")
    (cached,) = (home / "cache").glob("ja-*.mo")
    cached.write_bytes(cached.read_bytes()[:100])
    catalogue = compile_catalogue("ja")
    assert isinstance(catalogue, gettext.GNUTranslations)
    assert catalogue.gettext("Game menu") == "ゲームメニュー"


def test_a_switch_of_language_applies_at_once():
    assert i18n._("How to play") == "How to play"
    settings.override(language="ja")
    assert i18n._("How to play") == "遊び方"
