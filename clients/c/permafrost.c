/* The link, then stickers, then turns. docs/reference/protocol.md specifies every number here. */

#include "permafrost.h"

enum { FLAG = 0x7e, ESCAPE = 0x7d, ESCAPE_MASK = 0x20 };
enum { IDENTIFY = 0x00, ABANDON = 0x02, VERSION = 1 };
enum { SOLVE = 0, NEXT = 1, TURN = 2, RESET = 4, SOLVE_WITHOUT = 8 };
enum { DONE, BUSY, NO_SESSION, NO_SUCH_ENGINE, NO_SUCH_OPERATION, NO_TABLES = 7, UNANSWERED = -1 };
/* After a reply's payload come its cycles, status, length and CRC. */
enum { TRAILER = 10, FROM_STATUS = 6 };
enum { ATTEMPTS = 10, BUSY_PAUSE_MS = 20, BUSY_LIMIT_MS = 20000 };
/* More than an earlier host can have left unanswered. Beyond it, the line is only noise. */
enum { NOISE_LIMIT = 20000 };

#define CRC_START 0xffffffffUL
/* What the register holds after any data followed by its own CRC. */
#define CRC_RESIDUE 0xdebb20e3UL

static uint32_t crc_after(uint32_t crc, uint8_t byte)
{
    crc ^= byte;
    for (int bit = 0; bit < 8; bit++)
        crc = crc >> 1 ^ (crc & 1 ? 0xedb88320UL : 0);
    return crc;
}

static uint32_t now(const pf_chip *chip)
{
    return chip->port->clock(chip->port->context);
}

static void put(const pf_chip *chip, uint8_t byte)
{
    chip->port->write(chip->port->context, byte);
}

static uint32_t put_data(const pf_chip *chip, uint32_t crc, uint8_t byte)
{
    bool is_special = byte == FLAG || byte == ESCAPE;
    if (is_special)
        put(chip, ESCAPE);
    put(chip, is_special ? (uint8_t)(byte ^ ESCAPE_MASK) : byte);
    return crc_after(crc, byte);
}

static void send(const pf_chip *chip, uint8_t opcode, const uint8_t *payload, uint8_t length)
{
    put(chip, FLAG);
    uint32_t crc = put_data(chip, CRC_START, length);
    crc = put_data(chip, crc, chip->sequence);
    crc = put_data(chip, crc, opcode);
    for (uint8_t i = 0; i < length; i++)
        crc = put_data(chip, crc, payload[i]);
    for (int shift = 0; shift < 32; shift += 8)
        put_data(chip, 0, (uint8_t)(~crc >> shift));
    put(chip, FLAG);
}

/* The next byte, or -1 after too long a silence. */
static int get(const pf_chip *chip)
{
    uint32_t start = now(chip);
    int byte;
    do
        byte = chip->port->read(chip->port->context);
    while (byte < 0 && now(chip) - start <= chip->port->patience_ms);
    return byte;
}

/* Gives the status of the reply to the last request, and keeps the start of its payload. */
static int receive(pf_chip *chip)
{
    uint8_t tail[FROM_STATUS] = {0}, sequence = 0;
    uint32_t crc = CRC_START;
    unsigned length = 0;
    bool escaped = false;
    for (unsigned heard = 0; heard < NOISE_LIMIT;) {
        int byte = get(chip);
        if (byte < 0)
            break;
        /* A second escape undoes the first: the pair is a heartbeat, and counts as no noise. */
        if (byte == ESCAPE) {
            escaped = !escaped;
            continue;
        }
        heard++;
        if (byte == FLAG) {
            if (length > TRAILER && crc == CRC_RESIDUE && sequence == chip->sequence) {
                length -= 1 + TRAILER;
                chip->reply_length = (uint8_t)(length < sizeof chip->reply ? length : sizeof chip->reply);
                return tail[0];
            }
            crc = CRC_START;
            length = 0;
        } else {
            uint8_t data = (uint8_t)(escaped ? byte ^ ESCAPE_MASK : byte);
            crc = crc_after(crc, data);
            if (length == 0)
                sequence = data;
            else if (length <= sizeof chip->reply)
                chip->reply[length - 1] = data;
            length++;
            for (int i = 0; i < FROM_STATUS; i++)
                tail[i] = i + 1 < FROM_STATUS ? tail[i + 1] : data;
        }
        escaped = false;
    }
    return UNANSWERED;
}

/* Every attempt has the same sequence number, so the chip carries the request out once. */
static int exchange(pf_chip *chip, uint8_t opcode, const uint8_t *payload, uint8_t length)
{
    int status = UNANSWERED;
    chip->sequence++;
    for (int attempt = 0; attempt < ATTEMPTS && status == UNANSWERED; attempt++) {
        chip->retries += attempt > 0;
        send(chip, opcode, payload, length);
        status = receive(chip);
    }
    return status;
}

static pf_status ask(pf_chip *chip, uint8_t opcode, const uint8_t *payload, uint8_t length)
{
    uint32_t start = now(chip);
    for (;;) {
        switch (exchange(chip, opcode, payload, length)) {
        case DONE: return PF_OK;
        case UNANSWERED: return PF_SILENT;
        case NO_SESSION: return PF_WAS_RESET;
        case NO_SUCH_ENGINE: return PF_NO_ENGINE;
        case NO_SUCH_OPERATION: return PF_OLD_IMAGE;
        case NO_TABLES: return PF_NOT_READY;
        case BUSY: break;
        default: return PF_UNEXPECTED;
        }
        uint32_t paused = now(chip);
        if (paused - start > BUSY_LIMIT_MS)
            return PF_NOT_READY;
        while (now(chip) - paused < BUSY_PAUSE_MS) {}
    }
}

static void put_number(uint8_t *bytes, uint32_t number)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

static uint32_t number_in(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* In Identify's reply, the puzzle's hash follows the board's name. */
static bool names_axial_image(const pf_chip *chip)
{
    enum { NAME_LENGTH = 21 };
    static const char HASH[] = "3x3x3 a1";
    if (chip->reply_length <= NAME_LENGTH)
        return false;
    unsigned at = NAME_LENGTH + 1u + chip->reply[NAME_LENGTH];
    for (const char *letter = HASH; *letter; letter++, at++)
        if (at >= chip->reply_length || chip->reply[at] != (uint8_t)*letter)
            return false;
    return true;
}

pf_status pf_connect(pf_chip *chip, const pf_port *port)
{
    chip->port = port;
    chip->retries = 0;
    chip->is_axial = false;
    /* The clock is the only thing at hand that may differ from an earlier session. */
    uint32_t nonce = crc_after(now(chip), 0);
    uint8_t payload[4];
    put_number(payload, nonce);
    chip->sequence = payload[0];
    send(chip, ABANDON, NULL, 0);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        int status = exchange(chip, IDENTIFY, payload, sizeof payload);
        if (status == UNANSWERED)
            return PF_SILENT;
        if (status == DONE && chip->reply_length > 4 && number_in(chip->reply) == nonce) {
            chip->is_axial = names_axial_image(chip);
            return chip->reply[4] == VERSION ? PF_OK : PF_UNEXPECTED;
        }
    }
    return PF_UNEXPECTED;
}

/* Each slot's stickers, in the order of its name. A sticker's number tells its face, so these also
 * say what each piece looks like. */
static const uint8_t POCKET_CORNERS[8 * 3] = {
    3, 4, 9, 2, 8, 17, 0, 16, 21, 1, 20, 5, 15, 7, 22, 13, 11, 6, 12, 19, 10, 14, 23, 18,
};
static const uint8_t CORNERS[8 * 3] = {
    8, 9, 20, 6, 18, 38, 0, 36, 47, 2, 45, 11, 29, 26, 15, 27, 44, 24, 33, 53, 42, 35, 17, 51,
};
static const uint8_t EDGES[12 * 2] = {
    5, 10, 7, 19, 3, 37, 1, 46, 32, 16, 28, 25, 30, 43, 34, 52, 23, 12, 21, 41, 50, 39, 48, 14,
};

typedef struct {
    uint8_t per_face;
    char stickers[54];
    /* The label of each face's colour, in the order U R F D L B. */
    char colours[6];
} cube;

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static bool read_stickers(cube *read, const char *text, uint8_t per_face)
{
    int count = 0;
    read->per_face = per_face;
    for (; *text; text++) {
        if (is_space(*text))
            continue;
        if (count == 6 * per_face)
            return false;
        read->stickers[count++] = *text >= 'a' && *text <= 'z' ? (char)(*text - 'a' + 'A') : *text;
    }
    return count == 6 * per_face;
}

/* The piece in a slot, with its twist above the bits that number the pieces; -1 if it is none. */
static int piece_in(const cube *seen, const uint8_t *slots, int sides, int slot)
{
    for (int piece = 0; piece < 24 / sides; piece++) {
        for (int twist = 0; twist < sides; twist++) {
            int side = 0;
            while (side < sides && seen->stickers[slots[slot * sides + (side + twist) % sides]] ==
                                       seen->colours[slots[piece * sides + side] / seen->per_face])
                side++;
            if (side == sides)
                return piece + twist * (sides == 3 ? 8 : 16);
        }
    }
    return -1;
}

/* The colour that shares no corner with this one. */
static char opposite(const cube *seen, char colour)
{
    for (int sticker = 0; sticker < 24; sticker++) {
        bool meets = false;
        for (int a = 0; a < 24; a++)
            for (int b = a - a % 3; b < a - a % 3 + 3; b++)
                meets |= seen->stickers[POCKET_CORNERS[a]] == colour &&
                         seen->stickers[POCKET_CORNERS[b]] == seen->stickers[sticker];
        if (!meets)
            return seen->stickers[sticker];
    }
    return '\0';
}

static const char FACES[] = "URFDLB";

/* Appends a turn: `amount` is 0 for clockwise, 1 for half and 2 for anticlockwise. */
static char *spell(const char *start, char *end, unsigned face, unsigned amount)
{
    if (end != start)
        *end++ = ' ';
    *end++ = FACES[face];
    if (amount > 0)
        *end++ = amount == 1 ? '2' : '\'';
    *end = '\0';
    return end;
}

/* The faces around each face, in the order in which a clockwise turn carries stickers along. */
static const char RINGS[6][4] = {
    {'F', 'L', 'B', 'R'}, {'U', 'B', 'D', 'F'}, {'U', 'R', 'D', 'L'},
    {'F', 'R', 'B', 'L'}, {'U', 'F', 'D', 'B'}, {'U', 'L', 'D', 'R'},
};

static int face_number(char letter)
{
    int face = 0;
    while (face < 6 && FACES[face] != letter)
        face++;
    return face;
}

/* Follows each piece through the turns of `solution`. A piece's place is the faces that its stickers
 * are on, and each sticker must end on the face of its colour. It shares no table with the chip. */
static pf_status replay(const cube *seen, char *solution)
{
    const uint8_t *slot = seen->per_face == 4 ? POCKET_CORNERS : CORNERS;
    for (int piece = 0; piece < (seen->per_face == 4 ? 8 : 20); piece++) {
        int sides = piece < 8 ? 3 : 2;
        char on[3];
        on[2] = '\0';
        for (int side = 0; side < sides; side++)
            on[side] = FACES[slot[side] / seen->per_face];
        for (const char *turn = solution; *turn; turn++) {
            if (*turn != on[0] && *turn != on[1] && *turn != on[2])
                continue;
            const char *ring = RINGS[face_number(*turn)];
            int quarters = turn[1] == '2' ? 2 : turn[1] == '\'' ? 3 : 1;
            for (int side = 0; side < sides; side++)
                for (int at = 0; at < 4; at++)
                    if (ring[at] == on[side]) {
                        on[side] = ring[(at + quarters) % 4];
                        break;
                    }
        }
        for (int side = 0; side < sides; side++)
            if (seen->stickers[slot[side]] != seen->colours[face_number(on[side])]) {
                solution[0] = '\0';
                return PF_WRONG_ANSWER;
            }
        slot = piece == 7 ? EDGES : slot + sides;
    }
    return PF_OK;
}

/* The wire leaves out the seventh corner, so the chip cannot see every fault. */
static pf_status encode_2x2x2(cube *seen, const char *stickers, uint8_t payload[4])
{
    if (!read_stickers(seen, stickers, 4))
        return PF_BAD_TEXT;
    /* The DBL corner never moves, so it names three colours and they name the others. */
    for (int side = 21; side < 24; side++) {
        int face = POCKET_CORNERS[side] / 4;
        seen->colours[face] = seen->stickers[POCKET_CORNERS[side]];
        seen->colours[face - 3] = opposite(seen, seen->colours[face]);
    }
    uint32_t word = 0;
    int present = 0, twists = 0;
    for (int slot = 0; slot < 7; slot++) {
        int corner = piece_in(seen, POCKET_CORNERS, 3, slot);
        if (corner < 0)
            return PF_IMPOSSIBLE;
        present |= 1 << corner % 8;
        twists += corner / 8;
        if (slot < 6)
            word |= (uint32_t)corner << 5 * slot;
    }
    put_number(payload, word);
    return present == 0x7f && twists % 3 == 0 ? PF_OK : PF_IMPOSSIBLE;
}

pf_status pf_solve_2x2x2(pf_chip *chip, const char *stickers, char solution[PF_SOLUTION_SIZE])
{
    enum { DAMAGED_TABLE = 2 };
    uint8_t payload[4];
    solution[0] = '\0';
    cube seen;
    pf_status status = encode_2x2x2(&seen, stickers, payload);
    if (status == PF_OK)
        status = ask(chip, PF_2X2X2 << 4 | SOLVE, payload, sizeof payload);
    if (status != PF_OK)
        return status;
    if (chip->reply_length != 4)
        return PF_UNEXPECTED;

    /* The first turn, then a base-6 digit for each of the others. */
    uint32_t word = number_in(chip->reply), scale = 1;
    while (word / scale >= 18)
        scale *= 6;
    if (word / scale < 9)
        return word == 0 ? replay(&seen, solution) : word == DAMAGED_TABLE ? PF_NOT_READY : PF_UNEXPECTED;
    unsigned first = (unsigned)(word / scale) - 9, face = first / 3;
    char *end = spell(solution, solution, face, first % 3);
    while ((scale /= 6) > 0) {
        unsigned digit = (unsigned)(word / scale % 6);
        face = (face + 1 + digit % 2) % 3;
        end = spell(solution, end, face, digit / 2);
    }
    return replay(&seen, solution);
}

static pf_status encode_3x3x3(cube *seen, const char *stickers, uint8_t *payload)
{
    if (!read_stickers(seen, stickers, 9))
        return PF_BAD_TEXT;
    for (int face = 0; face < 6; face++)
        seen->colours[face] = seen->stickers[9 * face + 4];
    unsigned bits = 0;
    for (int slot = 0; slot < 20; slot++) {
        int piece = slot < 8 ? piece_in(seen, CORNERS, 3, slot) : piece_in(seen, EDGES, 2, slot - 8);
        if (piece < 0)
            return PF_IMPOSSIBLE;
        bits |= (unsigned)piece << 5 * slot % 8;
        if (5 * slot % 8 + 5 >= 8) {
            *payload++ = (uint8_t)bits;
            bits >>= 8;
        }
    }
    *payload = (uint8_t)bits;
    return PF_OK;
}

pf_status pf_search_3x3x3(pf_chip *chip, const char *stickers, pf_search *search,
                          char solution[PF_SOLUTION_SIZE])
{
    enum { TERMS = 7, CUBE = 13, FIRST_FLAW = 4, NO_LENGTH = 255 };
    uint8_t payload[TERMS + CUBE];
    payload[0] = search->enough;
    payload[1] = search->max_length;
    put_number(payload + 2, search->budget);
    payload[6] = 0;
    solution[0] = '\0';
    cube seen;
    int unused = face_number(search->unused_face);
    int operation = search->has_begun ? NEXT : unused < 6 ? SOLVE_WITHOUT + unused : SOLVE;
    pf_status status = encode_3x3x3(&seen, stickers, payload + TERMS);
    if (search->unused_face && unused == 6)
        return PF_BAD_TEXT;
    if (search->has_begun && search->budget == 0)
        return PF_NOT_FOUND;
    if (status == PF_OK)
        status = ask(chip, (uint8_t)(PF_3X3X3 << 4 | operation), payload, search->has_begun ? TERMS : sizeof payload);
    if (status != PF_OK)
        return status;
    if (chip->reply_length < TERMS)
        return PF_UNEXPECTED;

    uint8_t ending = chip->reply[0], length = chip->reply[1];
    if (ending >= FIRST_FLAW)
        return PF_IMPOSSIBLE;
    /* A budget that has run out is negative. */
    search->budget = chip->reply[TERMS - 1] ? 0 : number_in(chip->reply + 2);
    search->has_begun = true;
    if (length == NO_LENGTH)
        return PF_NOT_FOUND;
    if (chip->reply_length != TERMS + length || length > PF_SOLUTION_SIZE / 3)
        return PF_UNEXPECTED;
    char *end = solution;
    unsigned counted = 0, axis = 3;
    for (int i = 0; i < length; i++) {
        unsigned turn = chip->reply[TERMS + i] - 1u;
        counted += !chip->is_axial || turn / 3 % 3 != axis;
        axis = turn / 3 % 3;
        if (turn >= 18 || (int)(turn / 3) == unused || counted > search->max_length) {
            solution[0] = '\0';
            return turn >= 18 ? PF_UNEXPECTED : PF_WRONG_ANSWER;
        }
        end = spell(solution, end, turn / 3, turn % 3);
    }
    return replay(&seen, solution);
}

pf_status pf_solve_3x3x3(pf_chip *chip, const char *stickers, uint8_t max_length, uint32_t budget,
                         char solution[PF_SOLUTION_SIZE])
{
    pf_search search = {max_length, max_length, 0, budget, false};
    return pf_search_3x3x3(chip, stickers, &search, solution);
}

/* Takes a turn off the text and gives its code: 0 at the end, and -1 for anything else. */
static int next_turn(const char **text, pf_puzzle puzzle)
{
    while (is_space(**text))
        ++*text;
    if (**text == '\0')
        return 0;
    int face = face_number(**text);
    if (face >= (puzzle == PF_2X2X2 ? 3 : 6))
        return -1;
    int quarters = *++*text == '2' ? 2 : **text == '\'' ? 3 : 1;
    *text += quarters > 1;
    *text += quarters == 2 && **text == '\'';
    return quarters + (puzzle == PF_2X2X2 ? 4 * (3 - face) : 3 * face);
}

pf_status pf_turn(pf_chip *chip, pf_puzzle puzzle, const char *turns, bool *solved)
{
    int code;
    for (const char *rest = turns; (code = next_turn(&rest, puzzle)) != 0;)
        if (code < 0)
            return PF_BAD_TEXT;
    do {
        uint8_t codes[24], count = 0;
        while (count < sizeof codes && (code = next_turn(&turns, puzzle)) != 0)
            codes[count++] = (uint8_t)code;
        pf_status status = ask(chip, (uint8_t)(puzzle << 4 | TURN), codes, count);
        if (status != PF_OK)
            return status;
    } while (code != 0);

    uint8_t state_bytes = puzzle == PF_2X2X2 ? 21 : 13;
    if (chip->reply_length <= state_bytes)
        return PF_UNEXPECTED;
    if (solved)
        *solved = chip->reply[state_bytes] == 1;
    return PF_OK;
}

pf_status pf_reset(pf_chip *chip, pf_puzzle puzzle)
{
    return ask(chip, (uint8_t)(puzzle << 4 | RESET), NULL, 0);
}

const char *pf_explain(pf_status status)
{
    switch (status) {
    case PF_OK: return "done";
    case PF_BAD_TEXT: return "give 24 or 54 stickers, or turns such as R U2 F'";
    case PF_IMPOSSIBLE: return "no cube has these stickers; scan it again";
    case PF_NOT_FOUND: return "no solution that short was found; allow more turns or more nodes";
    case PF_SILENT: return "the chip does not answer; check the wires and the baud rate";
    case PF_NOT_READY: return "the chip has no sound tables; power it up again, or flash it";
    case PF_NO_ENGINE: return "the chip holds another puzzle; flash it for this one";
    case PF_WAS_RESET: return "the chip was reset; connect again";
    case PF_WRONG_ANSWER: return "the chip gave a wrong answer; power it up again, and run selftest";
    case PF_OLD_IMAGE: return "the chip's image is too old for this search; flash it again";
    case PF_NO_ROOM: return "the planner lacks room; raise the limits in permafrost_planner.h";
    default: return "the reply makes no sense; update this client, or flash the chip again";
    }
}
