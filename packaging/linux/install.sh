#!/bin/sh
# Gives this user a menu entry for Compline, and has campaigns open in it. --remove takes both away.
set -eu
here=$(CDPATH='' cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
icons=$data/icons/hicolor
entry=$data/applications/compline.desktop
link=$HOME/.local/bin/compline

fail() {
    echo "$1" >&2
    exit 2
}

put() {
    mkdir -p "$(dirname "$2")"
    cp "$1" "$2"
}

add() {
    if [ -x "$here/compline" ]; then
        program=$here/compline
        svg=$here/icons/compline.svg
    else
        program=$(command -v compline) || fail "There is no compline on the PATH. Install it first."
        svg=$here/../../resources/icon.svg
    fi
    case $program in
    *[\"\`\$\\%]*) fail "Desktops misread a path with any of \" \` \$ \\ %. Move Compline from $program and try again." ;;
    esac
    put "$svg" "$icons/scalable/apps/compline.svg"
    for picture in "$here"/icons/*.png; do
        [ -f "$picture" ] || continue
        size=$(basename "$picture" .png)
        put "$picture" "$icons/${size}x$size/apps/compline.png"
    done
    put "$here/compline.xml" "$data/mime/packages/compline.xml"
    mkdir -p "$data/applications"
    # A desktop's PATH is often not the shell's.
    { grep -v '^Exec=' "$here/compline.desktop" && printf 'Exec="%s" --stay %%f\n' "$program"; } >"$entry"
    # A compline that works there already is someone else's.
    if [ "$program" = "$here/compline" ] && [ ! -e "$link" ]; then
        mkdir -p "$(dirname "$link")"
        ln -sf "$program" "$link"
    fi
    echo "The menu now starts $program. If you move it, run this again."
}

remove() {
    rm -f "$entry" "$data/mime/packages/compline.xml" "$icons"/*/apps/compline.png "$icons/scalable/apps/compline.svg"
    if [ "$(readlink "$link")" = "$here/compline" ]; then rm "$link"; fi
    echo "Compline is off the menu. Your campaigns and bestiary are untouched."
}

refresh() {
    if [ -d "$2" ] && command -v "$1" >/dev/null; then "$1" "$2"; fi
}

case "$*" in
"") add ;;
--remove) remove ;;
*) fail "usage: $0 [--remove]" ;;
esac
refresh update-mime-database "$data/mime"
refresh update-desktop-database "$data/applications"
if [ -d "$icons" ]; then touch "$icons"; fi # makes a cache of icons stale
