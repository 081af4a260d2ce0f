// The baseline for counting shapes: Redelmeier's enumeration, as plain as can be. It proves nothing.
//
//   g++ -O2 -std=c++17 redelmeier.cpp -o redelmeier && ./redelmeier CELLS
//
// Prints the number of shapes of so many squares in fixed position. Each one is visited.
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

int width;
std::vector<char> is_seen;
std::vector<int> waiting;

// The squares in `waiting` from `next` on may still be taken.
uint64_t count(size_t next, int more) {
    if (!more) return 1;
    uint64_t total = 0;
    const size_t length = waiting.size();
    for (size_t at = next; at < length; at++) {
        if (more > 1)
            for (int step : {1, width, -1, -width})
                if (const int square = waiting[at] + step; !is_seen[square])
                    is_seen[square] = 1, waiting.push_back(square);
        total += count(at + 1, more - 1);
        for (; waiting.size() > length; waiting.pop_back()) is_seen[waiting.back()] = 0;
    }
    return total;
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    const int cells = std::stoi(argv[1]);
    width = 2 * cells + 1;
    const int first = width + cells;
    is_seen.assign((cells + 2) * width, 0);
    for (int square = 0; square <= first; square++) is_seen[square] = 1;
    waiting = {first};
    std::cout << count(0, cells) << '\n';
}
