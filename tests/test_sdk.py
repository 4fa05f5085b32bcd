"""Apple's SDK is found through xcrun, for which a script stands in."""
import os

import pytest

XCRUN = '#!/bin/sh\n[ "$1 $3" = "--sdk --show-sdk-path" ] && [ -d "${0%/*}/$2 sdk" ] && echo "${0%/*}/$2 sdk"\n'


@pytest.fixture
def sdk_of(arcscope, tmp_path):
    """The SDK that a compilation uses, or None. Each has a header that defines a function of its name."""
    (tmp_path / "xcrun").write_text(XCRUN)
    (tmp_path / "xcrun").chmod(0o755)
    for name in "macosx", "iphoneos", "iphonesimulator", "appletvos", "watchsimulator", "own":
        headers = tmp_path / f"{name} sdk" / "usr" / "include"
        headers.mkdir(parents=True)
        (headers / "which.h").write_text(f"void {name}(void) {{}}\n")
    (tmp_path / "a.m").write_text("#if __has_include(<which.h>)\n#include <which.h>\n#endif\n")

    def find(*flags, **env):
        functions = arcscope.explain("a.m", "--", *flags, cwd=tmp_path,
                                     env={"PATH": f"{tmp_path}:{os.environ['PATH']}", **env})
        return next((name for name in functions if name.isalpha()), None)
    return find


@pytest.mark.parametrize("flags, expected", [
    ("-target arm64-apple-macos14", "macosx"),
    ("-target arm64-apple-ios17", "iphoneos"),
    ("--target=arm64-apple-ios17-simulator", "iphonesimulator"),
    ("-target arm64-apple-ios17-macabi", "macosx"),
    ("-target arm64-apple-tvos17", "appletvos"),
    ("-target arm64-apple-watchos10-simulator", "watchsimulator"),
    ("-arch arm64 -miphoneos-version-min=15", "iphoneos"),
    ("-target arm64-apple-watchos10", None),
    ("-target x86_64-linux-gnu", None),
])
def test_the_sdk_is_the_targets(sdk_of, flags, expected):
    assert sdk_of(*flags.split()) == expected


def test_an_sdk_that_is_named_comes_first(sdk_of, tmp_path):
    assert sdk_of("-target", "arm64-apple-macos14", "-isysroot", "own sdk") == "own"
    assert sdk_of("-target", "arm64-apple-macos14", SDKROOT=str(tmp_path / "own sdk")) == "own"
