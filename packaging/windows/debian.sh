# Debian's source packages, for the scripts that include this file.
#
# apt is given a list of sources and a state of its own, so that the machine's stay as they are.

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/gpssc-windows

# One script at a time uses the cache. The lock goes with the process, however that ends.
open_cache() {
    case $CACHE in
    *[!-+./_A-Za-z0-9]* | [!/]*)
        echo "GCC cannot be built in '$CACHE'. Set XDG_CACHE_HOME to a plainer path." >&2
        exit 1
        ;;
    esac
    mkdir -p "$CACHE/apt/lists/partial" "$CACHE/sources"
    exec 9> "$CACHE/lock"
    flock --nonblock 9 || { echo "Waiting for another build in $CACHE" && flock 9; }
}

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$CACHE/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$CACHE/apt/lists" -o Dir::Cache="$CACHE/apt" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

update_lists() {
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' \
        'Origin: Debian' 'Component: main' | sort -u > "$CACHE/apt/sources.list"
    if [ ! -s "$CACHE/apt/sources.list" ]; then
        echo "This needs Debian's source packages, but apt knows no archive of Debian's." >&2
        exit 1
    fi
    private_apt -o Acquire::Retries=0 update || echo "Going on with the lists of the last time"
}

# Prints the folder that holds the files of PACKAGE or PACKAGE=VERSION, and downloads them once.
fetch() {
    listing=$(cd / && private_apt source --only-source --print-uris "$1") || return
    folder=$CACHE/sources/$(echo "$listing" | sed -n 's/.* \(.*\)\.dsc .*/\1/p')
    if [ ! -d "$folder" ]; then
        mkdir -p "$folder.part"
        (cd "$folder.part" && private_apt source --only-source --download-only "$1" > /dev/null) ||
            return
        mv "$folder.part" "$folder"
    fi
    echo "$folder"
}
