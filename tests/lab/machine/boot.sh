# The first process of a private machine: boot.sh EMPTY_FOLDER PYTHON CLONE FOLDER_THAT_USERS_MUST_REACH...
set -eu
[ $$ = 1 ] # Only in namespaces of its own.
layers=$1 python=$2 clone=$3 root=$1/root
shift 3

mount -t tmpfs tmpfs "$layers"
mkdir "$layers/changes" "$layers/work" "$root"
mount -t overlay overlay -o "lowerdir=/,upperdir=$layers/changes,workdir=$layers/work" "$root" || exit 77
mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
mount -t tmpfs -o mode=755 tmpfs "$root/run"
ip link set lo up

# One folder may hold another, so the way to each is opened before any becomes read-only.
for folder; do
    mkdir -p "$root$folder"
    while folder=$(dirname "$folder") && [ "$folder" != / ]; do chmod o+x "$root$folder"; done
done
for folder; do
    mount --bind -o ro "$folder" "$root$folder" # It may be on another disk than / is.
done

rm -f "$root/etc/resolv.conf"
echo "nameserver 127.0.0.1" >"$root/etc/resolv.conf"
mkdir -p "$root/opt/tablehall/bin"
cat >"$root/opt/tablehall/bin/tablehall" <<END
#!$python
import sys
sys.path.insert(0, "$clone")
from tablehall._cli import main
if __name__ == "__main__":
    main()
END
printf '#!/bin/sh\nexec "%s" -IS "%s" "$@"\n' "$python" "$clone/tests/lab/machine/systemctl.py" >"$root/usr/local/bin/systemctl"
chmod 755 "$root/opt/tablehall/bin/tablehall" "$root/usr/local/bin/systemctl"

# A shell that waits for a command also reaps the orphans that come to it.
exec chroot "$root" sh -c 'cd "$0" && echo up && cat; exit' "$clone"
