# Shared by scripts/play and scripts/test: a virtual environment in .venv, with Bura installed.

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

is_suitable() {
  # Numba has no wheels for an Intel Mac after Python 3.13.
  "$1" -c 'import platform, sys
is_intel_mac = (sys.platform, platform.machine()) == ("darwin", "x86_64")
sys.exit(sys.version_info < (3, 11) or (is_intel_mac and sys.version_info >= (3, 14)))' 2>/dev/null
}

find_python() {
  local name
  for name in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
    if is_suitable "$name"; then
      echo "$name"
      return
    fi
  done
  fail "Bura needs Python 3.11 or later. Install it, or put its path in PYTHON." \
    "On an Intel Mac it needs 3.11, 3.12 or 3.13."
}

make_environment() {
  local python
  python=$(find_python) || exit 1
  echo "Making a virtual environment in .venv."
  "$python" -m venv --clear .venv >/dev/null ||
    fail "Python could not make it. On Debian or Ubuntu, run: sudo apt-get install python3-venv"
}

# install_bura [EXTRAS]. It does nothing while the folder and the dependencies stay as they were.
install_bura() {
  local target=".${1:+[$1]}" stamp=".venv/installed${1:+-extras}" state
  # A linked environment serves another checkout too, which installing would take it from.
  [ -L .venv ] && return
  state=$({ pwd -P; echo "$target"; cat pyproject.toml constraints.txt; } | cksum)
  if is_suitable .venv/bin/python && [ "$(cat "$stamp" 2>/dev/null)" = "$state" ]; then
    return
  fi
  .venv/bin/python -m pip --version >/dev/null 2>&1 && is_suitable .venv/bin/python ||
    make_environment
  echo "Installing Bura. The first time, this takes a minute or two."
  .venv/bin/python -m pip install --disable-pip-version-check --constraint constraints.txt \
    --editable "$target" >.venv/pip.log 2>&1 ||
    fail "$(tail -n 25 .venv/pip.log)" "The installation failed. All that pip said is in .venv/pip.log."
  echo "$state" >"$stamp"
}
