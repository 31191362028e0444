/* The yardstick for the engine's kernel: sungka-modern perft on 7 holes, in plain C, a stone at a time.
 * It is loaded as bare code at any address, so it has no data of its own and calls no library. */

typedef struct {
    _Alignas(4) unsigned char pit[16]; /* a row of houses, its home, the other row, the other home */
} Board;

static inline int has_stones(const Board *board, int player) {
    for (int house = 0; house < 7; house++)
        if (board->pit[8 * player + house]) return 1;
    return 0;
}

/* Gives who moves next, or -1 at the end of the game. */
static inline int play(Board *board, int player, int pit) {
    int home = 8 * player + 7;
    do {
        int hand = board->pit[pit];
        board->pit[pit] = 0;
        while (hand) {
            pit = (pit + 1) & 15;
            if (pit != (home ^ 8)) {
                board->pit[pit]++;
                hand--;
            }
        }
    } while (pit != home && board->pit[pit] > 1);
    if (pit != home && pit >> 3 == player && board->pit[14 - pit]) {
        board->pit[home] += board->pit[14 - pit] + 1;
        board->pit[14 - pit] = board->pit[pit] = 0;
    }
    int next = pit == home ? player : 1 - player;
    return has_stones(board, next) ? next : has_stones(board, 1 - next) ? 1 - next : -1;
}

unsigned perft(const Board *board, int player, int depth) {
    unsigned leaves = 0;
    for (int pit = 8 * player; pit < 8 * player + 7; pit++) {
        if (!board->pit[pit]) continue;
        Board child = *board;
        int next = play(&child, player, pit);
        leaves += depth == 1 || next < 0 ? 1 : perft(&child, next, depth - 1);
    }
    return leaves;
}
