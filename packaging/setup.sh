# Sourced by ./run and ./test, which set $root first. Every message goes to standard error.

venv="$root/.venv"

say() { printf '%s\n' "$*" >&2; }

find_python() {
    local python
    for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            printf '%s' "$python"
            return
        fi
    done
    say "Weregild needs Python 3.11 or later. Install it, or name it: PYTHON=/path/to/python3 $0"
    return 1
}

# Installs Debian packages if that needs no password. Otherwise prints the command, and fails.
install_packages() {
    local reason=$1 sudo=""
    shift
    if ! command -v apt-get >/dev/null; then
        say "$reason Install your system's equivalents of these Debian packages: $*"
        return 1
    fi
    [ "$(id -u)" = 0 ] || sudo="sudo -n"
    if $sudo true 2>/dev/null; then
        say "$reason Installing: $*"
        $sudo apt-get update -qq >&2 || true
        $sudo env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "$@" >&2 && return
    fi
    say "$reason Run:"
    say "  sudo apt-get update && sudo apt-get install $*"
    return 1
}

make_venv() {
    local python
    python=$(find_python)
    if ! "$python" -c 'import ensurepip' 2>/dev/null; then
        install_packages "This Python cannot make virtual environments." \
            "$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')"
    fi
    "$python" -m venv --clear "$venv" >&2
    printf '%s' "$root" >"$venv/.root"
}

# Installs one of the pinned lists beside this file, unless it is installed already.
install_requirements() {
    local list="$root/packaging/$1" stamp="$venv/.$1" wanted
    # A virtual environment breaks when its folder moves or its Python goes.
    if [ ! -x "$venv/bin/python" ] || [ "$(cat "$venv/.root" 2>/dev/null)" != "$root" ]; then
        make_venv
    fi
    wanted=$(cat "$list" "$root/pyproject.toml" | cksum)
    [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
    say "Setting up .venv; this needs the network once."
    local pip=("$venv/bin/python" -m pip install --quiet --disable-pip-version-check)
    "${pip[@]}" -r "$root/packaging/requirements.txt" -r "$list" >&2
    "${pip[@]}" --no-deps --no-build-isolation --editable "$root" >&2
    "$venv/bin/python" -m compileall -q "$root/desktop" >&2
    printf '%s' "$wanted" >"$stamp"
    cat "$root/packaging/requirements.txt" "$root/pyproject.toml" | cksum >"$venv/.requirements.txt"
}

install_qt_libraries() {
    [ "$(uname)" = Linux ] && [ ! -e "$venv/.qt-libraries" ] || return 0
    local known pair missing=()
    known=$(PATH="$PATH:/sbin:/usr/sbin" ldconfig -p 2>/dev/null) || return 0
    while read -r pair; do
        [[ $known == *"${pair%% *} "* ]] || missing+=("${pair##* }")
    done <"$root/packaging/qt-libraries.txt"
    [ -n "$(find /usr/share/fonts -name '*.[ot]t[fc]' -print -quit 2>/dev/null)" ] ||
        missing+=(fonts-dejavu-core)
    # Carry on after a failure: only the window and printing need Qt.
    if [ ${#missing[@]} = 0 ] || install_packages "Qt lacks system libraries." "${missing[@]}"; then
        touch "$venv/.qt-libraries"
    fi
}
