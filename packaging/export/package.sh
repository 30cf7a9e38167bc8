#!/usr/bin/env bash
# Prints the C file that defines engine/io/package.h's table for the files in
# ./assets. Each byte of a path becomes an octal escape, so no name can be taken for code.
set -euo pipefail
# shellcheck disable=SC2016 # Perl expands them
find assets -type f -print0 | LC_ALL=C sort --zero-terminated | perl -0 -ne '
    BEGIN { print qq(#include "engine/io/package.h"\n) }
    chomp;
    my $size = -s $_ || 0;
    my $path = join "", map { sprintf "\\%03o", $_ } unpack "C*";
    my $path_in_assembly = $path =~ s/\\/\\\\/gr;
    print qq(__asm__(".data\\nasset_$.: .incbin \\"$path_in_assembly\\"\\n.text");\n);
    print "extern const char asset_$.\[];\n";
    push @rows, qq({"$path", asset_$., $size},\n);
    END {
        print "static const weft_packaged_file files[] = {\n", @rows, "{0}};\n";
        print "const weft_package weft_linked_package = {files, ", scalar @rows, "};\n";
    }'
