#!/bin/sh
# stage.sh BUILD PARTS VSIX TREE: lays out what is shipped in TREE, and prints the uninstaller's
# line for each file and folder. The environment has the release's VERSION and TIME.
set -eu
build=$1 parts=$2 vsix=$3 tree=$4
here=${0%/*}

mkdir -p "$tree/bin" "$tree/lib" "$tree/licences"
cp "$build/bin/gpssc.exe" "$tree/bin"
cp -R "$build/lib/gpssc" "$tree/lib"
x86_64-w64-mingw32-strip "$tree/bin/gpssc.exe" "$tree/lib/gpssc/merge.exe"
cp -R examples "$vsix" "$tree"
sh "$here/manual.sh" "$tree"

# Debian's statements of copyright only name the common licences.
for part in "$parts"/*; do
    cp "$part/copyright" "$tree/licences/${part##*/}.txt"
done
for licence in $(grep -ohE '/usr/share/common-licenses/[-.[:alnum:]]*[[:alnum:]]' \
    "$tree"/licences/* | sort -u); do
    [ ! -f "$licence" ] || cp "$licence" "$tree/licences/${licence##*/}.txt"
done
cp "$build/share/NOTICE" "$tree/licences/NOTICE.txt"
sed "s/@VERSION@/$VERSION/g" "$here/licences.txt.in" > "$tree/licences/README.txt"

# The uninstaller knows an untouched example by its time, and FAT keeps only even seconds.
find "$tree" -exec touch --date=@$((TIME / 2 * 2)) {} +

cd "$tree"
find . -mindepth 1 -depth -type d -printf 'RMDir "$INSTDIR/%P"\n' \
    -o -path './examples/*' -printf '!insertmacro RemoveExample "%f"\n' \
    -o -printf 'Delete "$INSTDIR/%P"\n' | tr / '\\'
