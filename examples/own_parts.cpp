// A vending machine takes coins and sells at 40 cents. No built-in map knows what a coin is worth,
// so this program brings a map over its own tokens, and a view that cuts a day into sales.

#include <iostream>
#include <map>

#include <langspan/core/random.hpp>
#include <langspan/io.hpp>
#include <langspan/langspan.hpp>

namespace vending {

/// A coin's value is its worth in cents.
enum class Event : std::int8_t { nickel = 5, dime = 10, quarter = 25, sale = 0 };
using Day = std::vector<Event>;
using enum Event;

/// Names the events in rules and in saved models.
std::ostream& operator<<(std::ostream& out, Event event) {
  static const std::map<Event, std::string> names{
      {nickel, "nickel"}, {dime, "dime"}, {quarter, "quarter"}, {sale, "sale"}};
  return out << names.at(event);
}

/// One feature. It holds no symbol, so a coin that no example has is as good as any other.
struct Cents {
  static void features(const langspan::Text& text, langspan::FeatureVector& out) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      out.add(langspan::WordView(), static_cast<int>(text.value<Event>(i)));
    }
  }
  static std::string label(std::span<const std::string> /*names*/, std::uint32_t /*tag*/) {
    return "cents";
  }
  static std::string kernel_name() { return "cents"; }
};

/// The places of each sale and of the coins before it.
std::vector<std::vector<std::size_t>> sales_of(const langspan::Text& text) {
  std::vector<std::vector<std::size_t>> sales;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i == 0 || text.value<Event>(i - 1) == sale) {
      sales.emplace_back();
    }
    sales.back().push_back(i);
  }
  return sales;
}

/// Up to five sales a day, paid exactly, and never with a quarter.
std::vector<Day> good_days() {
  langspan::Random random(1);
  std::vector<Day> days(500);
  for (Day& day : days) {
    for (auto sales = random.between(1, 5); sales > 0; --sales) {
      for (int owed = 40; owed > 0; owed -= static_cast<int>(day.back())) {
        day.push_back(owed >= 10 && random.below(2) == 0 ? dime : nickel);
      }
      day.push_back(sale);
    }
  }
  return days;
}

bool report(const langspan::Language& model, const std::string& what, const Day& day) {
  const auto reason = model.explain(day);
  std::cout << what << ": " << (reason ? reason->message() : "accepted") << '\n';
  return !reason;
}

int run() {
  // A saved model refers to both by name.
  langspan::register_feature_map(Cents{});
  const langspan::ViewPtr each_sale = langspan::define_view("in each sale", sales_of);

  const std::vector<Day> days = good_days();
  const auto rules = langspan::learn(days, {.maps = {Cents{}}, .views = {each_sale}});
  const auto stock = langspan::learn_bounds(days, langspan::on_tier({"sale"}, langspan::Parikh{}));

  // io::save and io::load do the same with a file.
  const std::string file = langspan::io::encode_model({.model = langspan::intersect(stock, rules)},
                                                      langspan::io::codecs());
  const langspan::Model both = langspan::io::decode_model(file, langspan::io::codecs()).model;
  std::cout << both << '\n';

  const Day exact{dime, dime, nickel, dime, nickel, sale};
  Day busy;
  for (int customer = 0; customer < 6; ++customer) {
    busy.insert(busy.end(), exact.begin(), exact.end());
  }
  const Day owing{dime, dime, nickel, dime, sale, nickel, dime, dime, dime, dime, sale};
  const langspan::Lattice takings = langspan::learn_lattice(days, Cents{});

  const bool as_expected = report(both, "exact change", exact) &&
                           !report(both, "six sales", busy) &&
                           !report(both, "the next customer pays the rest", owing) &&
                           report(takings, "the first quarter", {quarter, dime, nickel, sale}) &&
                           !report(takings, "a quarter alone", {quarter, sale});
  return as_expected ? 0 : 1;
}

}  // namespace vending

int main() try { return vending::run(); } catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
