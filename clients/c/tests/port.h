/* A PC's serial port as the client's UART, which can damage one byte in `faults`. */

#define _DEFAULT_SOURCE

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "../permafrost.h"

/* So few faults in a step cannot use up the client's attempts, however the timing falls. */
enum { FAULTS_A_STEP = 2 };

static int port, faults, faults_left = FAULTS_A_STEP;

/* The byte, or another, or -1 if it is lost. */
static int carried(int byte)
{
    if (!faults || !faults_left || rand() % faults)
        return byte;
    faults_left--;
    return rand() % 2 ? byte ^ (1 + rand() % 255) : -1;
}

static int read_byte(void *unused)
{
    struct pollfd waiting = {port, POLLIN, 0};
    uint8_t byte;
    (void)unused;
    return poll(&waiting, 1, 1) == 1 && read(port, &byte, 1) == 1 ? carried(byte) : -1;
}

static void write_byte(void *unused, uint8_t byte)
{
    int arriving = carried(byte);
    (void)unused;
    byte = (uint8_t)arriving;
    if (arriving >= 0 && write(port, &byte, 1) != 1)
        exit(3);
}

static uint32_t milliseconds(void *unused)
{
    struct timespec time;
    (void)unused;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint32_t)(time.tv_sec * 1000 + time.tv_nsec / 1000000);
}

/* Opens the port and a session, or exits. */
static void connect_to(pf_chip *chip, const char *path)
{
    /* A simulated board on a busy machine is far slower than a real one. */
    static const pf_port uart = {read_byte, write_byte, milliseconds, NULL, 500};
    struct termios settings;

    if ((port = open(path, O_RDWR | O_NOCTTY)) < 0 || tcgetattr(port, &settings))
        exit(2);
    cfmakeraw(&settings);
    cfsetspeed(&settings, B115200);
    tcsetattr(port, TCSANOW, &settings);

    pf_status status = pf_connect(chip, &uart);
    if (status != PF_OK) {
        fprintf(stderr, "%s\n", pf_explain(status));
        exit(3);
    }
}
