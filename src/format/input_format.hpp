#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "format/case.hpp"
#include "rules/game.hpp"
#include "text/int128.hpp"

namespace referee::format {

/// A bound or a length, which may depend on the fields before its own.
class Quantity {
 public:
  Quantity(Int128 constant = 0);
  Quantity(Int128 constant, std::string text) : text_(std::move(text)), constant_(constant) {}
  /// `text` spells it in the rules language, and `fields` are those that it reads.
  Quantity(std::string text, std::function<Int128(const Case&)> evaluate,
           std::vector<std::size_t> fields, std::function<Int128(const Case&)> evaluate_again = {});
  [[nodiscard]] static Quantity of_field(std::string name, std::size_t field);

  [[nodiscard]] Int128 in(const Case& so_far) const {
    return evaluate_ ? evaluate_(so_far) : constant_;
  }
  /// The same, but it keeps what it has worked out from earlier lines. Since the last call of in(),
  /// the format must have seen only this case, and only the line that is being repeated may change.
  [[nodiscard]] Int128 on_next_line(const Case& so_far) const {
    return evaluate_again_ ? evaluate_again_(so_far) : in(so_far);
  }
  [[nodiscard]] bool is_constant() const { return !evaluate_; }
  [[nodiscard]] bool uses(std::size_t field) const;
  [[nodiscard]] const std::string& text() const { return text_; }

  // A format without rules builds its quantities of numbers, of_field() and these.
  friend Quantity operator*(const Quantity& one, const Quantity& other);
  friend Quantity operator-(const Quantity& one, const Quantity& other);
  /// Of a quantity that was built so. A field's slot is its index.
  [[nodiscard]] rules::Expr tree() const;

 private:
  std::string text_;
  std::function<Int128(const Case&)> evaluate_;
  std::function<Int128(const Case&)> evaluate_again_;
  std::vector<std::size_t> fields_;
  Int128 constant_ = 0;
  rules::Expr tree_;

  [[nodiscard]] static Quantity combined(rules::Op op, const Quantity& one, const Quantity& other,
                                         Int128 (*combine)(Int128, Int128));
};

/// Both ends are included.
struct Range {
  Quantity low;
  Quantity high;
};

/// The integers for which the problem makes sense, inside the judge's limits or not.
struct Domain {
  Int128 low = kInt128Min;
  Int128 high = kInt128Max;
  bool any_size = false;  ///< integers past 128 bits too

  /// The ends of the part that the scanner's fast path can take.
  [[nodiscard]] std::int64_t plain_low() const { return nearest_int64(low); }
  [[nodiscard]] std::int64_t plain_high() const { return nearest_int64(high); }
};

enum class Shape {
  integer,
  list,   ///< `length` integers on one line, or one from each repeat of its line
  grid,   ///< `length` rows of `width` integers
  loose,  ///< `length` integers on any lines
  rest,   ///< integers to the end of the input; the judge allows `length` of them
  sheet,  ///< `length` rows of `width` cells, written as characters
  typed,  ///< characters, words, a list on each repeat of its line, or a list of free length
};

/// What the judge promises of a field's values. Distinct values that fill their range are a
/// permutation.
enum class Promise { none, distinct };

/// How a sheet's cells are written.
struct Cells {
  /// The judge's characters, in the order of their values.
  std::string alphabet;
  /// With one cell to a character, any other printable character is a colour too.
  std::size_t per_character = 1;

  /// How many the judge has. Cells that share a character are bits.
  [[nodiscard]] std::size_t colours() const { return per_character == 1 ? alphabet.size() : 2; }
  [[nodiscard]] std::uint64_t characters_for(std::uint64_t cells) const {
    return (cells + per_character - 1) / per_character;
  }
};

/// A limit that lists what is allowed.
struct Members {
  std::string text;
  /// Ascending, without repeats.
  std::function<Value(const Case&)> in;
  std::vector<std::size_t> fields;  ///< those that it reads
  /// As Quantity::on_next_line.
  std::function<Value(const Case&)> on_next_line;
};

struct Field {
  std::string name;
  Shape shape = Shape::integer;
  Range limits;  ///< the judge's, for each integer
  Domain domain;
  Quantity length;
  Quantity width;
  Promise promise = Promise::none;
  Cells cells;
  std::optional<Int128> total;  ///< the judge's bound on its sum over a file
  /// If the judge allows only these items. `limits` then holds their least and their greatest.
  std::optional<Members> members;

  // Of a typed field. Its value nests as its type in the rules does.
  rules::Type item;              ///< an integer, a character or a text
  bool is_list_on_line = false;  ///< a line holds a list of items; a word is a list of characters
  bool is_repeated = false;      ///< it stands on each of `length` lines
  /// If the input does not give the length on a line: its least. items_on_line() is then its most.
  std::optional<Quantity> shortest;

  [[nodiscard]] const Quantity& items_on_line() const { return is_repeated ? width : length; }
  [[nodiscard]] rules::Type type_on_line() const { return is_list_on_line ? item.list() : item; }
  /// As the rules write them.
  [[nodiscard]] std::string limits_text() const;
  /// Whether they read any of the fields from `first` up to `end`.
  [[nodiscard]] bool limits_use_any(std::size_t first, std::size_t end) const;
  /// Of its whole value. A sheet counts as a list of texts.
  [[nodiscard]] rules::Type type() const;
  [[nodiscard]] bool starts_with_number() const {
    return shape != Shape::sheet && item == rules::Type::integer;
  }
  [[nodiscard]] bool is_integer() const { return shape == Shape::integer; }
  [[nodiscard]] bool has_width() const { return shape == Shape::grid || shape == Shape::sheet; }
};

/// The next `field_count` fields. A grid, a loose list, the rest and a sheet stand alone.
struct Line {
  std::size_t field_count = 1;
  std::optional<Quantity> repeats;
};

using rules::Framing;

/// A condition that the judge guarantees of each case: one `promise`, or one side of its `and`.
struct Guarantee {
  rules::Expr condition;
  std::string text;
  /// False too where the condition has no value.
  std::function<bool(const Case&)> holds;
};

/// The judge's bound on an amount, summed over the cases of one file.
struct FileTotal {
  Quantity amount;
  Int128 most = 0;
};

/// A LeetCode or TopCoder class, whose method takes the named fields.
struct Signature {
  std::string class_name;
  std::string method;
  std::vector<std::string> parameters;
  rules::Type result = rules::Type::integer;

  /// LeetCode gives every class this name, and imports its languages' libraries for it.
  [[nodiscard]] bool is_leetcode() const { return class_name == "Solution"; }
};

class Promises;

/// An input format as data. Reading, validating, writing and generating all follow from it.
struct InputFormat {
  std::vector<Field> fields;
  std::vector<Line> lines;
  Framing framing = Framing::until_eof;
  Range case_count;  ///< the judge's limits on the count, where the framing is `counted`
  /// How many cases of the largest size a judge's file can be taken to hold, if that is known.
  std::optional<std::uint64_t> full_cases_per_file;
  /// The case is a line `N M` and a sheet, and the sheet may also come alone.
  bool sheet_size_is_optional = false;
  std::optional<Signature> signature;
  /// The first line stands once in a file, after the count of cases, and all cases share it.
  bool shares_first_line = false;
  std::vector<Guarantee> guarantees;
  std::vector<FileTotal> totals;  ///< besides the fields' own
  /// What a generator needs to know of those two. Null if there are none.
  std::shared_ptr<Promises> promises;
  /// The rules that declare it, if any. Their inputs are the fields.
  std::shared_ptr<const rules::Game> schema;

  /// Whether a case may also be written as the arguments of a game's method.
  [[nodiscard]] bool takes_arguments() const { return signature && schema; }
  /// Of a judge's file. A test of a class is one case, though the reader takes any number.
  [[nodiscard]] bool holds_one_case() const { return signature || framing == Framing::one; }
};

/// How many of the first fields stand once in a file, for all its cases.
[[nodiscard]] inline std::size_t shared_fields(const InputFormat& format) {
  return format.shares_first_line ? format.lines.front().field_count : 0;
}

/// The order of a limit's members.
[[nodiscard]] bool is_item_before(const Value& one, const Value& other);

/// The first guarantee that the case does not keep, or null.
[[nodiscard]] const Guarantee* broken_guarantee(const InputFormat& format, const Case& tested);

/// The field of each parameter of the format's signature.
[[nodiscard]] std::vector<std::size_t> argument_fields(const InputFormat& format);

/// The format in one line, in the words of the rules language.
[[nodiscard]] std::string describe(const InputFormat& format);

}  // namespace referee::format
