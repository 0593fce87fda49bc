# Fills a template with the words of the language and of the command line.
#
#   awk -f fill.awk ROWS LEXER TEMPLATE
#
# ROWS is words.in, preprocessed. In the template, @kind@ stands for the words of that kind with
# blanks between them, @kind|@ for the same with bars, "@kind,@" for a list of JSON strings, and a
# line @@kind for manual page entries.

function add(kind, word) {
    if ((kind, word) in is_listed)
        return
    is_listed[kind, word] = 1
    words[kind] = words[kind] (words[kind] == "" ? "" : " ") word
}

function roff(text) {
    gsub(/-/, "\\-", text)
    gsub(/['`]/, "\\(aq", text)
    return text
}

function add_keywords(pattern,    count, parts, i) {
    count = split(pattern, parts, /[^A-Za-z]+/)
    for (i = 1; i <= count; i++)
        if (parts[i] ~ /^[A-Z][A-Z]+$/)
            add("keyword", parts[i])
}

function add_row(kind, word, argument, help) {
    if (kind == "pattern")
        return add_keywords(word)
    if (word ~ /^#/ || (kind ~ /_option$/ && help == ""))
        return
    if (kind == "sna")
        kind = argument ~ /^(ALONE|OWN)$/ ? "bare_sna" : "entity_sna"
    if (kind == "block" && argument ~ /^[^[]/)
        add("block_with_operator", word)
    if (kind ~ /_option$/ && argument != "")
        add(argument ~ /^(FILE|FOLDER)$/ ? "path_option" : "value_option", word)
    add(kind, word)
    entries[kind] = entries[kind] ".TP\n\\fB" roff(word) "\\fR" \
        (argument == "" ? "" : " \\fI" argument "\\fR") "\n" roff(help) "\n"
}

function fill(line,    filled, kind, list, separator) {
    while (match(line, /@[a-z_]+[|,]?@/)) {
        kind = substr(line, RSTART + 1, RLENGTH - 2)
        separator = sub(/\|/, "", kind) ? "|" : sub(/,/, "", kind) ? "\", \"" : " "
        list = known(words[kind], kind)
        gsub(/ /, separator, list)
        filled = filled substr(line, 1, RSTART - 1) list
        line = substr(line, RSTART + RLENGTH)
    }
    return filled line
}

function known(text, kind) {
    if (text != "")
        return text
    print FILENAME ":" FNR ": no word is of the kind " kind > "/dev/stderr"
    exit 1
}

FILENAME == ARGV[1] {
    gsub(/" "/, "")
    count = split($0, rows, /ROW_BEGINS +/)
    for (row = 2; row <= count; row++) {
        split(rows[row], fields, /"/)
        sub(/ +$/, "", fields[1])
        add_row(fields[1], fields[2], fields[4], fields[6])
    }
}

# The reserved words of PLUS are the lexer's own.
FILENAME == ARGV[2] && match($0, /^"[a-z]+"/) {
    add("plus", toupper(substr($0, 2, RLENGTH - 2)))
}

FILENAME == ARGV[3] {
    if (sub(/^@@/, ""))
        printf "%s", known(entries[$0], $0)
    else
        print fill($0)
}
