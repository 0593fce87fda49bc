#!/usr/bin/perl
# manual.pl FOLDER: writes the manual as pages for a browser. The README becomes manual.html, and
# each example gets a page in docs/models/, since a browser would offer to save the file itself.
use v5.36;
use open qw(:encoding(UTF-8));
use File::Basename qw(basename dirname);
use File::Copy qw(copy);
use File::Find qw(find);
use File::Path qw(make_path);
use IPC::Open2 qw(open2);

my $folder = shift;

sub contents ($path) {
    open my $file, '<', $path or die "$path: $!\n";
    local $/;
    return <$file>;
}

sub to_html ($markdown) {
    my $process = open2(my $from, my $to, qw(cmark-gfm --extension table --extension autolink));
    binmode $_, ':encoding(UTF-8)' for $from, $to;
    print $to $markdown;
    close $to;
    my $html = join '', <$from>;
    waitpid $process, 0;
    die "cmark-gfm failed\n" if $?;
    return $html;
}

sub page_of ($source) {
    return 'manual.html' if $source eq 'README.md';
    return "docs/models/$1.html" if $source =~ m{^examples/(.+)};
    return $source =~ s/\.md$/.html/r if $source =~ m{^(docs/|examples/?$)};
    return;
}

# A link to what is not shipped, such as a test, becomes plain text.
sub link_from ($source, $top, $address, $text) {
    return qq{<a href="$address">$text</a>} if $address =~ /^(\w+:|#)/;
    my ($path, $anchor) = (dirname($source) . "/$address") =~ m{^(?:\./)?([^#]*)(.*)};
    1 while $path =~ s{[^/]+/\.\./}{};
    my $page = page_of($path);
    return $page ? qq{<a href="$top$page$anchor">$text</a>} : $text;
}

# As GitHub makes them.
sub anchor ($heading, $seen) {
    my $name = lc($heading) =~ s/<[^>]*>|&\w+;|[^\w -]//gr =~ tr/ /-/r;
    my $count = $seen->{$name}++;
    return $count ? "$name-$count" : $name;
}

sub write_page ($source, $markdown) {
    my $page = page_of($source);
    my $top = '../' x ($page =~ tr{/}{});
    my $body = to_html($markdown);
    my %seen;
    $body =~ s{<a href="([^"]*)">(.*?)</a>}{link_from($source, $top, "$1", "$2")}gse;
    $body =~ s{<h\d\K(?=>(.*))}{' id="' . anchor("$1", \%seen) . '"'}ge;
    my $title = ($body =~ /<h1.*/ ? $& : '') =~ s/<[^>]*>//gr;
    make_path(dirname("$folder/$page"));
    open my $file, '>', "$folder/$page" or die "$folder/$page: $!\n";
    print $file <<~"END";
        <!DOCTYPE html>
        <html lang="en">
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width">
        <title>$title</title>
        <link rel="stylesheet" href="${top}docs/manual.css">
        <nav><a href="${top}manual.html#manual">The gpssc manual</a></nav>
        $body</html>
        END
    close $file or die "$folder/$page: $!\n";
}

my @sources = 'README.md';
find({no_chdir => 1, wanted => sub { push @sources, $_ if -f }}, 'docs', 'examples');
for my $source (@sources) {
    if ($source =~ m{^examples/}) {
        write_page($source, "# `" . basename($source) . "`\n````\n" . contents($source) . "````\n");
    } elsif ($source =~ /\.md$/) {
        write_page($source, contents($source));
    } else {
        make_path(dirname("$folder/$source"));
        copy($source, "$folder/$source") or die "$source: $!\n";
    }
}
