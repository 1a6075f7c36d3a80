#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "format/input_format.hpp"
#include "format/reading/tokens.hpp"

namespace referee::format {

struct SheetSize {
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
};

/// Reads one sheet of characters. A row is one word or, with a cell to a character, its cells
/// apart; the rows may stand in braces, as TopCoder writes them.
class SheetReader {
 public:
  /// With `judge_limits`, only the judge's alphabet is allowed.
  SheetReader(Tokens& tokens, const Cells& cells, bool judge_limits, std::string& characters);

  void read(SheetSize size);

  /// Reads a sheet that comes without its size: up to its closing brace if it has braces, and
  /// otherwise to the end of the input.
  [[nodiscard]] SheetSize read_unsized();

 private:
  /// Appends the next word and gives its length. It stops once that is more than `most`.
  std::uint64_t append_word(std::uint64_t most);
  std::uint64_t append_unsized_row(std::uint64_t most);
  [[nodiscard]] bool is_cell_next_in_row();
  [[nodiscard]] std::string describe_row(std::uint64_t row, SheetSize size) const;

  Tokens& tokens_;
  text::Scanner& scanner_;
  const Cells& cells_;
  bool only_alphabet_;
  std::array<bool, 256> allowed_{};
  std::string& characters_;
  bool commas_part_cells_ = false;
};

/// Whether the line at the scanner gives a sheet's size, rather than its first row.
[[nodiscard]] bool starts_with_sheet_size(text::Scanner& scanner);

}  // namespace referee::format
