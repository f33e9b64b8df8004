# Prints the survivors that are not listed, then the totals of each folder.
# It reads survivors.txt, the results, and the table of sites.

FILENAME == ARGV[1] {
  if (/^\[/) group = substr($0, 2, index($0, "]") - 2)
  else if (/^verify\//) listed[$0] = group
  next
}

FILENAME == ARGV[2] { result[$1] = $2; next }

$1 in result {
  split($2, path, "/")
  if (!(path[2] in sites)) folders[++count] = path[2]
  sites[path[2]]++
  outcome = result[$1]
  name = $2 ": " $4
  if (outcome ~ /^killed/) {
    killed[path[2]]++
    if (name in listed) printf "%s:%d: %s: is listed, but %s\n", $2, $3, $4, outcome
  } else if (name in listed) {
    outcome = "survived, listed as " listed[name]
  } else {
    printf "%s:%d: %s: %s\n", $2, $3, $4, outcome
    unlisted++
  }
  outcomes[outcome]++
}

END {
  for (i = 1; i <= count; i++) {
    printf "%s: %d of %d killed\n", folders[i], killed[folders[i]], sites[folders[i]]
  }
  fflush()
  for (outcome in outcomes) printf "%5d %s\n", outcomes[outcome], outcome | "sort -k2"
  close("sort -k2")
  exit unlisted > 0
}
