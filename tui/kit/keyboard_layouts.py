"""Where the letters of common non-Latin keyboard layouts lie on a US keyboard."""

_US = "qwertyuiop[] asdfghjkl;' zxcvbnm,./"
_LAYOUTS = {
    # Row by row, with a dot for a key that gives no letter. Of two with the same letter, the first has it.
    "Russian": "йцукенгшщзхъ фывапролджэ ячсмитьбю.",
    "Ukrainian": "йцукенгшщзхї фівапролджє ячсмитьбю.",
    "Belarusian": "йцукенгшўзх. фывапролджэ ячсмітьбю.",
    "Greek": ".ςερτυθιοπ.. ασδφγηξκλ.. ζχψωβνμ...",
    "Hebrew": "..קראטוןםפ.. שדגכעיחלךף. זסבהנמצתץ.",
    "Arabic": "ضصثقفغعهخحجد شسيبلاتنمكط ئءؤرﻻىةوزظ",
    "Persian": "ضصثقفغعهخحجچ شسیبلاتنمکگ ظطزرذدپو..",
    "Thai": "ๆไำพะัีรนยบล ฟหกดเ้่าสวง ผปแอิืทมใฝ",
    "Georgian": "ქწერტყუიოპ.. ასდფგჰჯკლ.. ზხცვბნმ...",
    "InScript": "ौैाीूबहगदजड़ ोे्िुपरकतचट ॆंमनवलस..य",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ.. ㅁㄴㅇㄹㅎㅗㅓㅏㅣ.. ㅋㅌㅊㅍㅠㅜㅡ...",
    "Zhuyin": "ㄆㄊㄍㄐㄔㄗㄧㄛㄟㄣ.. ㄇㄋㄎㄑㄕㄘㄨㄜㄠㄤ. ㄈㄌㄏㄒㄖㄙㄩㄝㄡㄥ",
    "Romaji": "..え...ういお... あ.......... ..........",
    "Kana": "たていすかんなにらせ゛゜ ちとしはきくまのりれけ つさそひこみもねるめ",
}
_KEYS = {
    letter: key
    for layout in reversed(_LAYOUTS.values())
    for letter, key in zip(layout, _US, strict=True)
    if not letter.isascii()
}


def latin_key(letter: str) -> str | None:
    return _KEYS.get(letter.lower())
