#include <nanobind/ndarray.h>

#include <cstdint>
#include <span>

#include "bindings.hpp"
#include "referee/folding.hpp"
#include "referee/inversions.hpp"
#include "referee/multiplication_game.hpp"
#include "referee/rockets_game.hpp"
#include "referee/round_scores.hpp"

namespace referee::python {
namespace {

namespace nb = nanobind;

template <class Key>
using Keys = nb::ndarray<const Key, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release others_may_run;
  return work();
}

template <class Key>
void bind_inversions(nb::module_& module) {
  module.def(
      "count_inversions",
      [](const Keys<Key>& keys) {
        return without_gil([&] { return count_inversions(std::span(keys.data(), keys.size())); });
      },
      nb::arg().noconvert());
}

}  // namespace

void bind_algorithms(nb::module_& module) {
  bind_inversions<std::int64_t>(module);
  bind_inversions<std::uint64_t>(module);
  bind_inversions<std::int32_t>(module);
  bind_inversions<std::uint32_t>(module);

  module.def("play_rockets_game", [](const Keys<std::int64_t>& grid, std::size_t side, int die) {
    const RocketsResult result = without_gil(
        [&] { return play_rockets_game(std::span(grid.data(), grid.size()), side, die); });
    return nb::make_tuple(result.row_inversions, result.column_inversions,
                          result.winner == RocketsWinner::chhot   ? "chhot"
                          : result.winner == RocketsWinner::kandy ? "kandy"
                                                                  : "neither");
  });

  module.def("fewest_rounds_won", [](nb::handle alice, nb::handle opponent, bool are_odd) {
    const mpz_class hers = big_integer(alice);
    const mpz_class his = big_integer(opponent);
    const std::optional<RoundSchedule> schedule = without_gil([&] {
      return schedule_rounds(hers, his, are_odd ? RoundValues::odd : RoundValues::consecutive);
    });
    return schedule ? python_integer(schedule->rounds_won) : nb::none();
  });

  module.def("fold_sheet", [](const nb::bytes& cells, std::size_t rows, std::size_t columns) {
    const std::span<const char> colours(cells.c_str(), cells.size());
    const SheetFolding sheet = without_gil([&] { return SheetFolding(colours, rows, columns); });
    return nb::make_tuple(sheet.rectangles(), sheet.row_spans(), sheet.column_spans());
  });

  module.def("solve_multiplication_game", [](nb::handle target, nb::handle product) {
    const mpz_class goal = big_integer(target);
    const mpz_class start = big_integer(product);
    const MultiplicationResult result =
        without_gil([&] { return solve_multiplication_game(goal, start); });
    return nb::make_tuple(result.mover_wins, result.winning_multiplier);
  });
}

}  // namespace referee::python
