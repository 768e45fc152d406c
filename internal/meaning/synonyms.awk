# Writes synonyms.txt from WordNet 3.0 (Debian's wordnet-base):
#   awk -f synonyms.awk /usr/share/wordnet/index.verb /usr/share/wordnet/data.verb > synonyms.txt
# A verb counts for a sense if that is its commonest, or if it has few senses: "hold" has 36, and says little.
BEGIN { few = 4; print "# Verbs that share a sense in WordNet, a sense to a line. Made by synonyms.awk.\n#" }
/^ / { if (NR == FNR) { sub(/^ +[0-9]+ /, ""); sub(/ +$/, ""); print "# " $0 }; next }
NR == FNR { if ($(NF - $3) > 0) senses[$1] = $3; commonest[$1] = $(NF - $3 + 1); next }
{
	line = ""; count = 0
	for (i = 5; $i !~ /^[0-9][0-9][0-9]$/; i += 2) {
		if ($i ~ /^[a-z]+$/ && $i in senses && (senses[$i] <= few || commonest[$i] == $1)) line = line (count++ ? " " : "") $i
	}
	if (count > 1 && !seen[line]++) print line
}
