# examples_test.c turns a page into calls of these, in one shell, so that `cd` and variables last.
PATH=$SOURCE_DIR/tests/docs/bin:$PATH
mkdir build
ln -s "$SOURCE_DIR/tests/docs/bin/clprobe" build/clprobe
cp -R "$SOURCE_DIR"/{cl,results} .

# Usage: save PATH TEXT
save() {
    mkdir -p "$(dirname "$1")"
    printf %s "$2" >"$1"
}

# Usage: example PLACE COMMAND
example() {
    local expected=0 status
    [[ ! $2 =~ \#\ exits\ ([0-9]+) ]] || expected=${BASH_REMATCH[1]}
    eval "$2" </dev/null >"$TMPDIR/printed" 2>&1
    status=$?
    if [[ -e $TMPDIR/no-compiler && $expected != 3 ]]; then
        exit 77
    elif ((status != expected)); then
        echo "$1: exit status $status, not $expected, from: $2"
        tail -n 15 "$TMPDIR/printed"
        exit 1
    fi
    rm -f "$TMPDIR/no-compiler"
}
