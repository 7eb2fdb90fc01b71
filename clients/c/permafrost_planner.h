/* Turns solutions of the 3x3x3 into a robot's actions, with no heap. docs/guides/microcontrollers.md is its manual. */

#ifndef PERMAFROST_PLANNER_H
#define PERMAFROST_PLANNER_H

#include "permafrost.h"

/* An AVR keeps constants in RAM unless it is told otherwise. */
#ifdef __AVR__
#include <avr/pgmspace.h>
#define PF_FLASH PROGMEM
#else
#define PF_FLASH
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The layout of the types below, which `permafrost robot export` fills in. */
#define PF_ROBOT_VERSION 1

/* For a larger robot, raise these here: every file must see the same values. The planner takes
 * 312 bytes of stack for each state. */
#define PF_MOST_STATES 7
#define PF_MOST_ACTIONS 256

/* Some actions in a row, which may rotate the cube. A tick is 10 microseconds, and each action
 * takes one more than its time, so that none is free. */
typedef struct {
    /* The ticks, above eight bits that count the actions. So a route takes only 8 bytes. */
    uint32_t ticks_and_actions;
    uint16_t first_action;
    uint8_t to, rotation;
} pf_route;

/* A robot. Its fields are private, but for `names` and `unused_face`. */
typedef struct {
    const char *const *names;
    const uint8_t *actions;
    /* Where the routes of each state and step begin. Step 0 turns nothing. */
    const uint16_t *first_routes;
    const pf_route *routes;
    /* For each of the 24 holds: where each face of the cube lies, and the hold after each rotation. */
    const uint8_t *places;
    const uint8_t *rotated;
    const uint8_t *may_end;
    uint8_t states, start;
    /* The letter of the face that it cannot turn, or 0. */
    char unused_face;
} pf_robot;

typedef struct {
    /* Each action's place in the robot's `names`. */
    uint8_t actions[PF_MOST_ACTIONS];
    uint16_t count;
    uint32_t milliseconds;
} pf_plan;

/* The quickest actions that make a solution such as "R U2 F'". PF_NOT_FOUND means that the robot
 * cannot make it. */
pf_status pf_plan_solution(const pf_robot *robot, const char *solution, pf_plan *plan);

/* Has the chip search for `budget` nodes, and plans the one of its solutions that the robot makes
 * soonest. It stops sooner once it has ranked `most_solutions`. */
pf_status pf_plan_3x3x3(pf_chip *chip, const pf_robot *robot, const char *stickers, uint32_t budget,
                        uint16_t most_solutions, pf_plan *plan);

#ifdef __cplusplus
}
#endif

#endif
