#!/bin/sh
# manual.sh TREE: writes the manual as pages for a browser. The README becomes manual.html, and
# each example gets a page in docs/models/, since a browser would offer to save the file itself.
set -eu
tree=$1
here=${0%/*}

# Takes the Markdown of SOURCE on standard input.
write_page() {
    html=$(cmark-gfm --nobreaks --extension table --extension autolink)
    printf '%s\n' "$html" | LC_ALL=C awk -v tree="$tree" -v source="$1" -f "$here/manual.awk"
}

cp -R docs "$tree"
find "$tree/docs" -name '*.md' -delete
cp "$here/manual.css" "$tree/docs"
mkdir "$tree/docs/models"

for page in README.md $(find docs -name '*.md'); do
    write_page "$page" < "$page"
done
for example in examples/*; do
    printf '# `%s`\n````\n%s\n````\n' "${example##*/}" "$(cat "$example")" | write_page "$example"
done
