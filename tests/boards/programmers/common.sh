# Shared by the stand-in programmers. OUTCOME says how the run goes, and flash.bin is the flash.
flash=$PERMAFROST_USB_ROOT/flash.bin
[ -e "$flash" ] || head -c 524288 /dev/zero >"$flash"

# The file is the last argument. All three take -o, and each has its own way to ask for a read.
offset=0 length='' previous=''
for file; do
    case $previous in
    -o) offset=$file ;;
    -R | -l | --file-size) length=$file ;;
    esac
    previous=$file
done

read_flash() {
    [ "$OUTCOME" = unread ] && length=256
    tail -c +$((offset + 1)) "$flash" | head -c "$length" >"$file"
}

# Erases every block of $1 bytes that the file touches, and writes it.
write_flash() {
    first=$((offset / $1))
    blocks=$(((offset + $(wc -c <"$file") + $1 - 1) / $1 - first))
    head -c $((blocks * $1)) /dev/zero | tr '\0' '\377' |
        dd of="$flash" bs="$1" seek="$first" iflag=fullblock conv=notrunc status=none
    dd if="$file" of="$flash" bs=4096 seek=$((offset / 4096)) conv=notrunc status=none
    cp "$file" "$PERMAFROST_USB_ROOT/programmed.bin"
}

# The FPGA starts the new image: the port now leads to the board that is served with it.
start_new_image() {
    ln -sf "$NEW_IMAGE_PORT" "$PORT"
}
