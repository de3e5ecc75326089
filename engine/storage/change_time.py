"""When a file last changed in any way. Unlike its date, this is not set by the program that writes it."""

import os
import sys

if sys.platform == "win32":
    # There `st_ctime` is when the file was made, and Python has no call for the time of change.
    import ctypes
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateFileW.restype = wintypes.HANDLE
    _READ_ATTRIBUTES, _SHARE_ALL, _OPEN_EXISTING, _BASIC_INFO = 0x80, 7, 3, 0

    def change_time(path: str, status: os.stat_result) -> int:
        opened = _kernel.CreateFileW(path, _READ_ATTRIBUTES, _SHARE_ALL, None, _OPEN_EXISTING, 0, None)
        handle, info = wintypes.HANDLE(opened), (ctypes.c_int64 * 5)()  # Made, read, written, changed, flags
        _kernel.GetFileInformationByHandleEx(handle, _BASIC_INFO, info, ctypes.sizeof(info))
        _kernel.CloseHandle(handle)
        return int(info[3])

else:

    def change_time(path: str, status: os.stat_result) -> int:
        return status.st_ctime_ns
