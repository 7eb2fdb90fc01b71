/* Solves the states of case.h, and prints a line for each: its moves, or minus its result. */

#include "case.h"

#define SOLVER ((volatile uint32_t *)0x10000000)
#define PRINTER (*(volatile uint32_t *)0x20000000)

static const uint32_t scrambled[] = {SCRAMBLED}, solved[] = NAME(SOLVED_STATE);
static const uint32_t broken[NAME(STATE_WORDS)] = {1};

static void report(const uint32_t *state, uint32_t max_length, uint32_t max_nodes)
{
    uint8_t moves[NAME(MOST_MOVES)];
    SOLVER[NAME(MAX_LENGTH) / 4] = max_length;
    SOLVER[NAME(MAX_NODES) / 4] = max_nodes;
    int length = CALL(solve)(SOLVER, state, moves);
    if (length < 0) {
        PRINTER = '-';
        PRINTER = (uint32_t)('0' - length);
    }
    for (int index = 0; index < length; index++) {
        for (const char *letter = CALL(move_name)(moves[index]); *letter; letter++)
            PRINTER = (uint32_t)*letter;
        PRINTER = ' ';
    }
    PRINTER = '\n';
}

__attribute__((section(".text.startup"))) void _start(void)
{
    report(scrambled, LENGTH, UINT32_MAX);
    report(scrambled, 1, UINT32_MAX);
    report(broken, 255, 200);
    /* The next call finds a search running, and must cancel it. */
    SOLVER[NAME(MAX_NODES) / 4] = UINT32_MAX;
    SOLVER[NAME(CONTROL) / 4] = NAME(START);
    report(solved, 255, UINT32_MAX);
    __asm__ volatile("ebreak");
}
