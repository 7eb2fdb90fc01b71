/* Runs the client on a PC's serial port, and prints a line for each step.
 *
 *     drive PORT FAULTS STEP...
 *
 * One byte in FAULTS is damaged each way, or none for 0. A step is a letter, then the puzzle's size,
 * then any text: `s2STICKERS` solves, `t3R U` turns and `r2` resets. */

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

static void run(pf_chip *chip, const char *step)
{
    char solution[PF_SOLUTION_SIZE] = "";
    bool solved = false;
    faults_left = FAULTS_A_STEP;
    pf_puzzle puzzle = step[1] == '2' ? PF_2X2X2 : PF_3X3X3;
    pf_status status = step[0] == 'r'       ? pf_reset(chip, puzzle)
                       : step[0] == 't'     ? pf_turn(chip, puzzle, step + 2, &solved)
                       : puzzle == PF_2X2X2 ? pf_solve_2x2x2(chip, step + 2, solution)
                                            : pf_solve_3x3x3(chip, step + 2, 22, PF_USUAL_BUDGET, solution);
    puts(status != PF_OK ? pf_explain(status) : solved ? "solved" : solution);
}

int main(int count, char **arguments)
{
    /* A simulated board on a busy machine is far slower than a real one. */
    const pf_port uart = {read_byte, write_byte, milliseconds, NULL, 500};
    struct termios settings;
    pf_chip chip;

    if (count < 3 || (port = open(arguments[1], O_RDWR | O_NOCTTY)) < 0 || tcgetattr(port, &settings))
        return 2;
    cfmakeraw(&settings);
    cfsetspeed(&settings, B115200);
    tcsetattr(port, TCSANOW, &settings);
    faults = atoi(arguments[2]);

    pf_status status = pf_connect(&chip, &uart);
    if (status != PF_OK) {
        fprintf(stderr, "%s\n", pf_explain(status));
        return 3;
    }
    for (int i = 3; i < count; i++)
        run(&chip, arguments[i]);
    fprintf(stderr, "%lu retries\n", (unsigned long)chip.retries);
    return 0;
}
