#!/usr/bin/env bash
# A Neo4j 5.26 server without Docker, in the foreground, on 127.0.0.1. Needs Java 17 or 21, and Maven.
#
#   deploy/neo4j.sh FOLDER [PORT]   keep the data in FOLDER, and listen on PORT (7687)
#   deploy/neo4j.sh --fetch         only fetch the server from Maven Central
#
# NEO4J_PASSWORD  the password of the user neo4j, set on a new FOLDER. Without it, none is asked.
# NEO4J_MEMORY    the size of the heap, and of the page cache (512m)
# NEO4J_JARS      where the server is kept once fetched (~/.cache/xunjian/neo4j-VERSION)
set -euo pipefail

version=5.26.30
jars=${NEO4J_JARS:-${XDG_CACHE_HOME:-$HOME/.cache}/xunjian/neo4j-$version}
memory=${NEO4J_MEMORY:-512m}

fetch() {
  echo "Fetching Neo4j $version into $jars" >&2
  mkdir -p "$(dirname "$jars")"
  scratch=$(mktemp -d "$jars.XXXXXX")
  trap 'rm -rf "$scratch"' EXIT
  cat >"$scratch/pom.xml" <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>xunjian</groupId><artifactId>neo4j-server</artifactId><version>1</version>
  <dependencies><dependency>
    <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>$version</version>
  </dependency></dependencies>
</project>
POM
  mvn --batch-mode --quiet --file "$scratch/pom.xml" -DincludeScope=runtime -DoutputDirectory=jars \
    org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies >&2
  [[ -d $jars ]] || mv "$scratch/jars" "$jars" # whole or not at all
  rm -rf "$scratch"
}

if [[ $# -eq 0 || $1 == -h || $1 == --help ]]; then
  sed -n '2,9s/^# \{0,1\}//p' "$0" >&2
  exit 2
fi
[[ -d $jars ]] || fetch
[[ $1 == --fetch ]] && exit

umask 077
mkdir -p "$1/conf"
home=$(cd "$1" && pwd)
cat >"$home/conf/neo4j.conf" <<CONF
server.default_listen_address=127.0.0.1
server.bolt.listen_address=127.0.0.1:${2:-7687}
server.bolt.advertised_address=127.0.0.1:${2:-7687}
server.http.enabled=false
server.https.enabled=false
server.bolt.telemetry.enabled=false
dbms.usage_report.enabled=false
dbms.security.auth_enabled=$([[ -n ${NEO4J_PASSWORD:-} ]] && echo true || echo false)
server.memory.pagecache.size=$memory
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
CONF

java=(java "-Xmx$memory" -XX:+UseSerialGC -XX:+ExitOnOutOfMemoryError -Dfile.encoding=UTF-8 -cp "$jars/*")
for package in java.nio java.io sun.nio.ch; do
  java+=("--add-opens=java.base/$package=ALL-UNNAMED")
done
if [[ -n ${NEO4J_PASSWORD:-} && ! -d $home/data ]]; then
  NEO4J_HOME=$home NEO4J_CONF=$home/conf "${java[@]}" org.neo4j.cli.AdminTool \
    dbms set-initial-password -- "$NEO4J_PASSWORD" >&2
fi
exec "${java[@]}" org.neo4j.server.CommunityEntryPoint --home-dir="$home" --config-dir="$home/conf" --console-mode
