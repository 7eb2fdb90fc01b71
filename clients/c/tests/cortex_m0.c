/* The whole client on QEMU's micro:bit, a Cortex-M0: from readings to a plan, one cube after another.
 *
 * The test that starts it is its sensor, its UART and its clock, and is asked over semihosting. */

#include "../permafrost_colours.h"
#include ROBOT_HEADER

enum { SYS_OPEN = 1, SYS_WRITE = 5, SYS_READ = 6, READ_BINARY = 1, WRITE_BINARY = 5 };

/* The nRF51's TIMER0 ticks each microsecond, which under `-icount 0` is 1,000 instructions. */
#define TIMER(offset) (*(volatile uint32_t *)(0x40008000 + (offset)))
enum { START = 0x000, CAPTURE = 0x040, BITMODE = 0x508, PRESCALER = 0x510, CAPTURED = 0x540 };

static uint32_t questions, answers;

static uint32_t semihost(uint32_t operation, uint32_t first, uint32_t second, uint32_t third)
{
    uint32_t block[] = {first, second, third};
    register uint32_t result __asm__("r0") = operation;
    register uint32_t *arguments __asm__("r1") = block;
    __asm__ volatile("bkpt 0xab" : "+r"(result) : "r"(arguments) : "memory");
    return result;
}

static uint32_t ask(char subject, uint32_t value)
{
    uint32_t question[] = {(uint32_t)subject, value}, answer = 0;
    semihost(SYS_WRITE, questions, (uintptr_t)question, sizeof question);
    semihost(SYS_READ, answers, (uintptr_t)&answer, sizeof answer);
    return answer;
}

static int read_byte(void *unused)
{
    (void)unused;
    return (int)ask('R', 0);
}

static void write_byte(void *unused, uint8_t byte)
{
    (void)unused;
    ask('W', byte);
}

static uint32_t milliseconds(void *unused)
{
    (void)unused;
    return ask('T', 0);
}

static uint32_t thousands_of_instructions(void)
{
    TIMER(CAPTURE) = 1;
    return TIMER(CAPTURED);
}

static void print(const char *word)
{
    while (*word)
        ask('P', (uint8_t)*word++);
    ask('P', ' ');
}

static void plan_one_cube(void)
{
    static const pf_port uart = {read_byte, write_byte, milliseconds, NULL, 50};
    char stickers[PF_STICKERS_SIZE];
    uint8_t rgb[54 * 3];
    pf_chip chip;
    pf_plan plan;

    for (unsigned i = 0; i < sizeof rgb; i++)
        rgb[i] = (uint8_t)ask('S', i);
    uint32_t began = thousands_of_instructions();
    pf_status status = pf_scan(NULL, PF_3X3X3, rgb, stickers) ? pf_connect(&chip, &uart) : PF_IMPOSSIBLE;
    if (status == PF_OK)
        status = pf_plan_3x3x3(&chip, &ROBOT, stickers, PF_USUAL_BUDGET, MOST_SOLUTIONS, &plan);
    uint32_t work = thousands_of_instructions() - began;

    if (status != PF_OK)
        print(pf_explain(status));
    else
        for (unsigned i = 0; i < plan.count; i++)
            print(ROBOT.names[plan.actions[i]]);
    ask('E', work);
}

void reset(void)
{
    questions = semihost(SYS_OPEN, (uintptr_t) "/dev/stdout", WRITE_BINARY, 11);
    answers = semihost(SYS_OPEN, (uintptr_t) "/dev/stdin", READ_BINARY, 10);
    TIMER(BITMODE) = 3;
    TIMER(PRESCALER) = 4;
    TIMER(START) = 1;
    for (;;)
        plan_one_cube();
}

/* The top of the RAM, and where to start. */
__attribute__((section(".vectors"), used)) static const struct {
    uint32_t stack;
    void (*start)(void);
} VECTORS = {0x20004000, reset};
