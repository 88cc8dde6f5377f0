# Sourced by run, test and CI from the project's root: finds or fetches uv, and sees to Qt's system libraries.

if ! command -v uv >/dev/null 2>&1; then
    if [ ! -x .tools/bin/uv ]; then
        echo "Fetching uv into .tools/ ..." >&2
        python3 -m pip install --quiet --target .tools uv ||
            { python3 -m venv .tools && .tools/bin/python -m pip install --quiet uv; } ||
            { echo "Could not fetch uv. Install Python 3.11 or newer with pip, or install uv, and try again." >&2; exit 1; }
    fi
    PATH="$PWD/.tools/bin:$PATH"
fi

missing_packages() {
    known=$(PATH="$PATH:/sbin:/usr/sbin" ldconfig -p 2>/dev/null) || return 0
    while read -r library package; do
        case "$known" in *"$library"*) ;; *) printf '%s ' "$package" ;; esac
    done <<LIBRARIES
libEGL.so.1 libegl1
libGL.so.1 libgl1
libglib-2.0.so.0 libglib2.0-0
libfontconfig.so.1 libfontconfig1
libdbus-1.so.3 libdbus-1-3
libxkbcommon.so.0 libxkbcommon0
libxkbcommon-x11.so.0 libxkbcommon-x11-0
libxcb-cursor.so.0 libxcb-cursor0
libxcb-icccm.so.4 libxcb-icccm4
libxcb-keysyms.so.1 libxcb-keysyms1
libxcb-shape.so.0 libxcb-shape0
LIBRARIES
    find /usr/share/fonts -name '*.[ot]tf' 2>/dev/null | grep -q . || printf 'fonts-dejavu-core'
}

if [ "$(uname)" = Linux ]; then
    missing=$(missing_packages)
    if [ -n "$missing" ]; then
        if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null 2>&1; then
            echo "Installing what Qt needs: $missing" >&2
            apt-get update -qq >&2
            # shellcheck disable=SC2086
            DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
        else
            echo "Qt needs system libraries that this machine lacks. On Debian or Ubuntu:" >&2
            echo "    sudo apt-get install $missing" >&2
        fi
    fi
fi
