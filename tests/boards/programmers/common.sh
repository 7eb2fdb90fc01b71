# Shared by the stand-in programmers. OUTCOME says how the run goes.

# Keeps the last argument, which is the image.
for image; do :; done
cp "$image" "$PERMAFROST_USB_ROOT/programmed.bin"

# The FPGA starts the new image: the port now leads to the board that is served with it.
start_new_image() {
    ln -sf "$NEW_IMAGE_PORT" "$PORT"
}
