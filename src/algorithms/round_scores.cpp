#include <referee/round_scores.hpp>

#include <cmath>
#include <stdexcept>
#include <utility>

namespace referee {
namespace {

// Holds eight times the sum of two 63-bit scores.
using Wide = unsigned __int128;

Wide floor_sqrt(Wide value) {
  auto root = static_cast<Wide>(static_cast<std::uint64_t>(std::sqrt(static_cast<double>(value))));
  while (root * root > value) --root;
  while ((root + 1) * (root + 1) <= value) ++root;
  return root;
}

mpz_class floor_sqrt(const mpz_class& value) {
  return sqrt(value);
}

/// The points of rounds 1..count together.
template <class Number>
Number points_of_first(const Number& count, RoundValues values) {
  if (values == RoundValues::odd) return count * count;
  return count * (count + 1) / 2;
}

/// The most rounds that are worth no more than `points` together.
template <class Number>
Number most_rounds_within(const Number& points, RoundValues values) {
  if (values == RoundValues::odd) return floor_sqrt(points);
  return (floor_sqrt(Number(8 * points + 1)) - 1) / 2;
}

template <class Number>
struct RoundCounts {
  Number played;
  Number won;
};

template <class Number>
std::optional<RoundCounts<Number>> count_rounds(const Number& alice, const Number& opponent,
                                                RoundValues values) {
  const Number total = alice + opponent;
  const Number played = most_rounds_within(total, values);
  if (points_of_first(played, values) != total) return std::nullopt;

  // Alice wins the fewest rounds when her opponent wins the most.
  Number won = played - most_rounds_within(opponent, values);
  // A sum of k odd numbers has the parity of k.
  if (values == RoundValues::odd && won % 2 != alice % 2) won += 1;
  if (won > played || points_of_first(won, values) > alice) return std::nullopt;
  return RoundCounts<Number>{played, won};
}

template <class Number>
void require_scores(const Number& alice, const Number& opponent) {
  if (alice < 0 || opponent < 0) throw std::invalid_argument("a score cannot be negative");
}

void append_range(std::vector<RoundRange>& ranges, const mpz_class& first, const mpz_class& last) {
  if (first > last) return;
  if (!ranges.empty() && ranges.back().last + 1 == first) {
    ranges.back().last = last;
  } else {
    ranges.push_back({first, last});
  }
}

}  // namespace

std::optional<std::int64_t> fewest_rounds_won(std::int64_t alice, std::int64_t opponent,
                                              RoundValues values) {
  require_scores(alice, opponent);
  const auto counts = count_rounds(static_cast<Wide>(alice), static_cast<Wide>(opponent), values);
  if (!counts) return std::nullopt;
  return static_cast<std::int64_t>(counts->won);
}

std::optional<RoundSchedule> schedule_rounds(const mpz_class& alice, const mpz_class& opponent,
                                             RoundValues values) {
  require_scores(alice, opponent);
  const auto counts = count_rounds(alice, opponent, values);
  if (!counts) return std::nullopt;
  const auto& [played, won] = *counts;

  // Start from rounds 1..won. Moving one of them a round later gains one step of points, so move
  // as many as fit all the way to the end of the game, and one more by the steps left over.
  const mpz_class steps =
      (alice - points_of_first(won, values)) / (values == RoundValues::odd ? 2 : 1);
  const mpz_class room = played - won;
  const mpz_class moved_to_end = room == 0 ? won : mpz_class(steps / room);
  const mpz_class unmoved = won - moved_to_end;

  RoundSchedule schedule{played, won, {}};
  if (unmoved > 0) {
    const mpz_class partly_moved = unmoved + steps % room;
    append_range(schedule.won, 1, unmoved - 1);
    append_range(schedule.won, partly_moved, partly_moved);
  }
  append_range(schedule.won, played - moved_to_end + 1, played);
  return schedule;
}

}  // namespace referee
