// Times the peer for benchmarks/waves.py. Arguments: a grid's file, the first seed and the count.
// For each seed it prints the processor milliseconds, from the grid in memory to the output, and 1 if there was one.
#include <cstdio>
#include <ctime>
#include <fstream>
#include <string>
#include <vector>

#include "overlapping_wfc.hpp"

int main(int, char **arguments) {
  std::ifstream file(arguments[1]);
  std::vector<std::string> rows;
  for (std::string row; file >> row;) rows.push_back(row);
  Array2D<char> example(rows.size(), rows[0].size());
  for (unsigned row = 0; row < example.height; row++)
    for (unsigned column = 0; column < example.width; column++) example.get(row, column) = rows[row][column];

  // Periodic input, plain output of 14×200, no symmetry, no ground, N = 3.
  const OverlappingWFCOptions options{true, false, 14, 200, 1, false, 3};
  const int first = std::stoi(arguments[2]), count = std::stoi(arguments[3]);
  for (int seed = first; seed < first + count; seed++) {
    const std::clock_t began = std::clock();
    const bool made = OverlappingWFC<char>(example, options, seed).run().has_value();
    std::printf("%.3f %d\n", 1000.0 * (std::clock() - began) / CLOCKS_PER_SEC, made);
  }
}
