// lifelib's side of scripts/race. It prints the population that a pattern ends with.
// Arguments: step|leap FILE GENERATIONS PRIME

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>

#include "pattern2.h"
#include "upattern.h"

namespace {

// lifelib has its larger, faster tile only with AVX-512.
#ifdef __AVX512F__
using Tiles = apg::upattern<apg::VTile44, 28, 44>;
#else
using Tiles = apg::upattern<apg::VTile28, 28, 28>;
#endif

// The tile engine takes only the cells of an RLE file, without its comments and header.
uint64_t step(const char *path, uint64_t generations) {
    std::string cells;
    std::ifstream in(path);
    for (std::string line; in >> std::ws, std::getline(in, line);) {
        if (line.find_first_of("#=") == std::string::npos) cells.append(line);
    }
    auto *board = new Tiles;
    board->insertPattern(cells);
    board->advance(0, 0, generations);
    return board->totalPopulation();
}

uint64_t leap(const char *path, uint64_t generations, uint32_t prime) {
    constexpr uint64_t memory_mib = 2000;
    auto *store = new apg::lifetree<uint32_t, 1>(memory_mib);
    return apg::pattern(store, std::string(path))[generations].popcount(prime);
}

}  // namespace

// Nothing is freed, so that tearing down is no part of the time.
int main(int count, char **words) {
    if (count != 5) return EXIT_FAILURE;
    const uint64_t generations = std::strtoull(words[3], nullptr, 10);
    const uint64_t population = std::string(words[1]) == "step"
                                    ? step(words[2], generations)
                                    : leap(words[2], generations, std::atoi(words[4]));
    std::printf("%llu\n", static_cast<unsigned long long>(population));
}
