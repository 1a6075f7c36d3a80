#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "judge/output_shape.hpp"
#include "judge/programs/program.hpp"

namespace referee::judge {

enum class Verdict { ac, wa, pe, tle, mle, re, ole, ce };

/// "AC", "WA" and so on.
[[nodiscard]] const char* name_of(Verdict verdict);
/// "accepted", "wrong answer" and so on.
[[nodiscard]] const char* meaning_of(Verdict verdict);

struct Judgement {
  Verdict verdict = Verdict::ac;
  /// Why, in a few words. With AC, how the white space differs, if it does.
  std::string detail;
  /// Where the outputs first differ, as an offset into the expected one, if that is known.
  std::optional<std::size_t> offset;
};

/// How strictly an output is held to the expected one.
struct Comparison {
  /// A difference in white space alone is PE.
  bool layout_is_fixed = false;
  /// `yes` passes for `YES`.
  bool ignores_case = false;
};

/// Compares tokens. Where only white space differs, it gives PE if the layout is fixed, and AC with
/// a detail otherwise. CRLF counts as LF.
[[nodiscard]] Judgement compare_outputs(std::string_view expected, std::string_view output,
                                        Comparison comparison);

/// Whether the output has that shape for each of that many cases, and no more.
[[nodiscard]] Judgement compare_with_shape(std::span<const ItemShape> shape, std::size_t cases,
                                           std::string_view output, Comparison comparison);

/// Nothing if the program ended well, whatever it printed.
[[nodiscard]] std::optional<Judgement> failure_in(const processes::Run& run,
                                                  const Program& program);

}  // namespace referee::judge
