/* A Permafrost host in C99, with no heap and no system calls. docs/guides/microcontrollers.md is its manual. */

#ifndef PERMAFROST_H
#define PERMAFROST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Room for any solution as text, with its final zero. */
#define PF_SOLUTION_SIZE 138
/* About a second of the chip's search. */
#define PF_USUAL_BUDGET 25000000UL

typedef enum {
    PF_OK,
    PF_BAD_TEXT,   /* The stickers or moves cannot be read. Nothing was sent. */
    PF_IMPOSSIBLE, /* No cube has these stickers. */
    PF_NOT_FOUND,  /* There is no solution that short, or none within the budget. */
    PF_SILENT,     /* No valid reply came. A move may or may not have been made. */
    PF_NOT_READY,  /* The chip stays busy, or lacks its tables. */
    PF_NO_ENGINE,  /* The image is for another puzzle. */
    PF_WAS_RESET,  /* The chip has lost its register. Connect again. */
    PF_UNEXPECTED, /* The reply makes no sense to this client. */
    PF_WRONG_ANSWER, /* The chip's turns do not solve the cube, so none are given. */
    PF_OLD_IMAGE,  /* The image is too old to leave out a face, or to go on with a search. */
    PF_NO_ROOM     /* The robot has too many states for the planner, or the plan too many actions. */
} pf_status;

/* The values are the engines' numbers in the protocol. */
typedef enum { PF_2X2X2 = 1, PF_3X3X3 = 6 } pf_puzzle;

/* Your UART and clock. Each function is given `context`. */
typedef struct {
    /* The next byte received, or -1 if there is none yet. */
    int (*read)(void *context);
    void (*write)(void *context, uint8_t byte);
    /* Milliseconds since any moment. It may wrap. */
    uint32_t (*clock)(void *context);
    void *context;
    /* After this much silence a request is sent again. 50 suits a UART at any rate. */
    uint16_t patience_ms;
} pf_port;

/* A session. Its fields are private, but for `retries` and `is_axial`. */
typedef struct {
    const pf_port *port;
    /* Requests that had to be sent again. */
    uint32_t retries;
    /* The image counts axial steps, so every length of the 3x3x3 is in steps, not turns. */
    bool is_axial;
    uint8_t sequence;
    uint8_t reply_length;
    uint8_t reply[61];
} pf_chip;

/* Opens a session, and ends any work left from an earlier one. `port` must outlive `chip`. */
pf_status pf_connect(pf_chip *chip, const pf_port *port);

/* Writes a shortest solution, such as "F U2 R'". The 24 stickers are the faces U R F D L B, each row
 * by row, in any six letters or digits. Case and white space are ignored. Every solution is replayed
 * on the stickers first. With any status but PF_OK, `solution` is empty. */
pf_status pf_solve_2x2x2(pf_chip *chip, const char *stickers, char solution[PF_SOLUTION_SIZE]);

/* Likewise for 54 stickers: the first solution of at most `max_length` turns, within `budget` nodes. */
pf_status pf_solve_3x3x3(pf_chip *chip, const char *stickers, uint8_t max_length, uint32_t budget,
                         char solution[PF_SOLUTION_SIZE]);

/* What a search of the 3x3x3 is to find. */
typedef struct {
    /* It stops at the first solution of at most `enough` turns. With 0 it uses its whole budget, and
     * gives the best of at most `max_length` turns. */
    uint8_t enough, max_length;
    /* The letter of a face that may not turn, or 0. Five faces need up to 24 turns. */
    char unused_face;
    /* The nodes that are left. */
    uint32_t budget;
    /* False at first. */
    bool has_begun;
} pf_search;

/* Gives a solution. Call it again with the same stickers for the next, until PF_NOT_FOUND.
 * The same one may come again, above all for a cube near to solved. */
pf_status pf_search_3x3x3(pf_chip *chip, const char *stickers, pf_search *search,
                          char solution[PF_SOLUTION_SIZE]);

/* Makes turns such as "R U2 F'" on the chip's register, each exactly once, and tells whether it is
 * then solved, unless `solved` is null. The 2x2x2 has only U, R and F. */
pf_status pf_turn(pf_chip *chip, pf_puzzle puzzle, const char *turns, bool *solved);

/* Puts the solved cube in the chip's register. */
pf_status pf_reset(pf_chip *chip, pf_puzzle puzzle);

/* The cause and the next step, in words. */
const char *pf_explain(pf_status status);

#ifdef __cplusplus
}
#endif

#endif
