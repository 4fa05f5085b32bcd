#!/usr/bin/env bash
# Makes a .deb of a build folder that was set up with --prefix=/usr, and leaves it there.
set -euo pipefail
umask 022

here=$(cd "$(dirname "$0")" && pwd)
cd "$1"
# dpkg-shlibdeps expects the tree of a source package.
stage=$PWD/debian/arcscope
rm -rf debian
mkdir -p "$stage/DEBIAN"
touch debian/control
meson install --quiet --no-rebuild --destdir "$stage"

version=$(meson introspect --projectinfo . | python3 -c 'import json, sys; print(json.load(sys.stdin)["version"])')
maintainer=$(git -C "$here" log -1 --format='%an <%ae>')
libraries=$(dpkg-shlibdeps -O "$stage"/usr/libexec/arcscope/arcscope*)

# Debian's policy wants compressed manuals, a changelog and the full licences.
gzip -9n "$stage/usr/share/man/man1/arcscope.1"
documents=$stage/usr/share/doc/arcscope
cat "$documents/NOTICE" <(echo) /usr/share/doc/llvm-22-dev/copyright >"$documents/copyright"
rm "$documents/NOTICE"
printf 'arcscope (%s) unstable; urgency=low\n\n  * Built from commit %s.\n\n -- %s  %s\n' "$version" \
    "$(git -C "$here" rev-parse --short HEAD)" "$maintainer" "$(date -R -d "$(git -C "$here" log -1 --format=%aD)")" |
    gzip -9n >"$documents/changelog.gz"

control=$(<"$here/control.in")
control=${control/@version@/"$version"}
control=${control/@architecture@/"$(dpkg --print-architecture)"}
control=${control/@maintainer@/"$maintainer"}
control=${control/@size@/"$(du -sk "$stage/usr" | cut -f1)"}
echo "${control/@libraries@/"${libraries#shlibs:Depends=}"}" >"$stage/DEBIAN/control"
(cd "$stage" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$stage" .
