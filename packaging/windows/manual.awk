# Makes a page of the manual from the HTML that cmark-gfm has made of `source`, and writes it below
# `tree`. Headings gain anchors, and links are led to pages.

# Gives "" for what is not shipped, such as a test.
function page_of(path) {
    if (path == "README.md")
        return "manual.html"
    if (sub(/^examples\//, "", path))
        return path ? "docs/models/" path ".html" : "examples/"
    sub(/\.md$/, ".html", path)
    return path ~ /^docs\// ? path : ""
}

function target_of(address,    path, anchor) {
    if (address ~ /^([a-z]+:|#)/)
        return address
    path = anchor = folder address
    sub(/#.*/, "", path)
    sub(/^[^#]*/, "", anchor)
    while (sub(/[^\/]+\/\.\.\//, "", path))
        continue
    return page_of(path) ? top page_of(path) anchor : ""
}

# A link with no address is plain text.
function relinked(line,    done, start, size, target) {
    while (match(line, /<a href="[^"]*"/)) {
        start = RSTART
        size = RLENGTH
        target = target_of(substr(line, start + 9, size - 10))
        done = done substr(line, 1, start - 1) (target ? "<a href=\"" target "\"" : "<a")
        line = substr(line, start + size)
    }
    return done line
}

function untagged(line) {
    gsub(/<[^>]*>/, "", line)
    return line
}

# As GitHub makes them.
function anchor_of(heading,    name, count) {
    name = tolower(untagged(heading))
    gsub(/&[a-z]+;|[^a-z0-9_ -]/, "", name)
    gsub(/ /, "-", name)
    count = seen[name]++
    return count ? name "-" count : name
}

BEGIN {
    folder = source
    sub(/[^\/]*$/, "", folder)
    top = page_of(source)
    sub(/[^\/]*$/, "", top)
    gsub(/[^\/]+/, "..", top)
    page = tree "/" page_of(source)
}

NR == 1 {
    print "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">" > page
    print "<title>" untagged($0) "</title>" > page
    print "<link rel=\"stylesheet\" href=\"" top "docs/manual.css\">" > page
    print "<nav><a href=\"" top "manual.html\">The gpssc manual</a></nav>" > page
}

/^<h[1-6]>/ { sub(/>/, " id=\"" anchor_of($0) "\">") }

{ print relinked($0) > page }
