// Counts the ways to fill a board with the twelve pentominoes, by plain dancing links.
//
// Usage: links ROW...    where a row has # for a cell and . for none
//
// It takes the column with the fewest rows first, and knows nothing of symmetry: it prints the
// number of fillings in fixed position.
#include <algorithm>
#include <cstdio>
#include <map>
#include <set>
#include <string>
#include <vector>

using Cell = std::pair<int, int>;
using Cells = std::vector<Cell>;

const std::vector<std::vector<std::string>> PIECES = {
    {".##", "##.", ".#."}, {"#####"},             {"####", "#..."}, {"##..", ".###"},
    {"###", "##."},        {"###", ".#.", ".#."}, {"#.#", "###"},   {"#..", "#..", "###"},
    {"#..", "##.", ".##"}, {".#.", "###", ".#."}, {"####", ".#.."}, {"##.", ".#.", ".##"}};

// Node 0 is the root, and the heads of the columns follow it.
struct Node { int left, right, up, down, column; };
std::vector<Node> nodes;
std::vector<int> sizes;

Cells cells_of(const std::vector<std::string>& rows) {
  Cells cells;
  for (size_t row = 0; row < rows.size(); row++)
    for (size_t column = 0; column < rows[row].size(); column++)
      if (rows[row][column] == '#') cells.push_back({row, column});
  return cells;
}

// Each with its first cell at (0, 0).
std::set<Cells> turns_of(Cells cells) {
  std::set<Cells> turns;
  for (int turn = 0; turn < 8; turn++) {
    for (auto& cell : cells)
      cell = turn == 4 ? Cell{cell.second, cell.first} : Cell{cell.second, -cell.first};
    std::sort(cells.begin(), cells.end());
    Cell first = cells[0];
    for (auto& cell : cells) cell = {cell.first - first.first, cell.second - first.second};
    turns.insert(cells);
  }
  return turns;
}

void add_row(const std::vector<int>& columns) {
  int first = nodes.size(), length = columns.size();
  for (int at = 0; at < length; at++) {
    int column = columns[at], up = nodes[column].up;
    nodes.push_back({first + (at + length - 1) % length, first + (at + 1) % length, up, column, column});
    nodes[up].down = nodes[column].up = first + at;
    sizes[column]++;
  }
}

void cover(int column) {
  nodes[nodes[column].left].right = nodes[column].right;
  nodes[nodes[column].right].left = nodes[column].left;
  for (int row = nodes[column].down; row != column; row = nodes[row].down)
    for (int at = nodes[row].right; at != row; at = nodes[at].right) {
      nodes[nodes[at].up].down = nodes[at].down;
      nodes[nodes[at].down].up = nodes[at].up;
      sizes[nodes[at].column]--;
    }
}

void uncover(int column) {
  for (int row = nodes[column].up; row != column; row = nodes[row].up)
    for (int at = nodes[row].left; at != row; at = nodes[at].left) {
      nodes[nodes[at].up].down = nodes[nodes[at].down].up = at;
      sizes[nodes[at].column]++;
    }
  nodes[nodes[column].left].right = nodes[nodes[column].right].left = column;
}

long count() {
  int best = nodes[0].right;
  if (best == 0) return 1;
  for (int column = best; column != 0; column = nodes[column].right)
    if (sizes[column] < sizes[best]) best = column;
  long ways = 0;
  cover(best);
  for (int row = nodes[best].down; row != best; row = nodes[row].down) {
    for (int at = nodes[row].right; at != row; at = nodes[at].right) cover(nodes[at].column);
    ways += count();
    for (int at = nodes[row].left; at != row; at = nodes[at].left) uncover(nodes[at].column);
  }
  uncover(best);
  return ways;
}

int main(int argc, char** argv) {
  Cells board = cells_of({argv + 1, argv + argc});
  std::map<Cell, int> column_of;
  int heads = 1 + PIECES.size();
  for (Cell cell : board) column_of[cell] = heads++;
  sizes.resize(heads);
  for (int head = 0; head < heads; head++)
    nodes.push_back({(head + heads - 1) % heads, (head + 1) % heads, head, head, head});
  for (size_t piece = 0; piece < PIECES.size(); piece++)
    for (const Cells& turn : turns_of(cells_of(PIECES[piece])))
      for (Cell first : board) {
        std::vector<int> columns = {int(1 + piece)};
        for (Cell cell : turn) {
          auto found = column_of.find({first.first + cell.first, first.second + cell.second});
          if (found != column_of.end()) columns.push_back(found->second);
        }
        if (columns.size() == 1 + turn.size()) add_row(columns);
      }
  std::printf("%ld\n", count());
}
