#pragma once

// The columns of a DataFrame as one string for each case.

#include <numeric>
#include <optional>
#include <pybind11/numpy.h>
#include <span>

#include "sources.hpp"

namespace langspan::python {

template <class Number>
  requires std::is_arithmetic_v<Number>
using Column = py::array_t<Number, py::array::c_style | py::array::forcecast>;

/// `pandas.factorize` for an array of objects, several times faster. Nothing unless all are `str`.
inline std::optional<std::pair<Column<std::int32_t>, py::list>> factorize(const py::array& cells) {
  if (cells.dtype().kind() != 'O' || cells.ndim() != 1) {
    return std::nullopt;
  }
  const auto objects = cells.unchecked<PyObject*, 1>();
  Column<std::int32_t> codes(objects.size());
  std::int32_t* const numbers = codes.mutable_data();
  py::list distinct;
  Interner<char> texts;
  RecentObjects recent;
  for (py::ssize_t row = 0; row < objects.size(); ++row) {
    if (objects(row) == nullptr || !PyUnicode_CheckExact(objects(row))) {
      return std::nullopt;
    }
    numbers[row] = static_cast<std::int32_t>(recent.number(objects(row), [&](py::handle cell) {
      const Symbol number = texts.intern(utf8_of(cell));
      if (number == distinct.size()) {
        distinct.append(cell);
      }
      return number;
    }));
  }
  return std::pair(codes, distinct);
}

/// One string for each case: its events in order of time, and at equal times in order of rows.
/// Cases and events are numbered from 0. `times` may be empty.
inline Corpus group_events(std::span<const std::int32_t> cases,
                           std::span<const std::int32_t> events,
                           std::span<const std::int64_t> times, const Word& symbol_of_event) {
  Corpus traces;
  const auto [symbols, ends] = traces.storage();
  ends.assign(cases.empty() ? 1 : static_cast<std::size_t>(std::ranges::max(cases)) + 2, 0);
  for (const std::int32_t owner : cases) {
    ++ends.at(static_cast<std::size_t>(owner) + 1);
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());

  using Timed = std::pair<std::int64_t, Symbol>;
  std::vector<Timed> grouped(cases.size());
  Buffer<std::size_t> next = ends;
  for (std::size_t row = 0; row < cases.size(); ++row) {
    grouped[next.at(static_cast<std::size_t>(cases[row]))++] = {
        times.empty() ? 0 : times[row], symbol_of_event.at(static_cast<std::size_t>(events[row]))};
  }
  for (std::size_t i = 0; i + 1 < ends.size(); ++i) {
    const auto trace = std::span(grouped).subspan(ends[i], ends[i + 1] - ends[i]);
    if (!std::ranges::is_sorted(trace, {}, &Timed::first)) {
      std::ranges::stable_sort(trace, {}, &Timed::first);
    }
  }
  symbols.resize(grouped.size());
  std::ranges::transform(grouped, symbols.begin(), &Timed::second);
  return traces;
}

inline std::shared_ptr<const Source> read_events(const Column<std::int32_t>& cases,
                                                 const Column<std::int32_t>& events,
                                                 const Column<std::int64_t>& times,
                                                 const py::tuple& event_names) {
  if (events.size() != cases.size() || (times.size() != 0 && times.size() != cases.size())) {
    throw InputError("the columns differ in length");
  }
  Alphabet alphabet(Tokens::words);
  Word symbol_of_event;
  for (const py::handle event : event_names) {
    std::string scratch;
    const std::string name = name_of(event);
    symbol_of_event.push_back(alphabet.intern(io::detail::squeezed(name, scratch)));
  }
  const auto cells = [](const auto& column) {
    return std::span(column.data(), static_cast<std::size_t>(column.size()));
  };
  const py::gil_scoped_release release;
  return std::make_shared<Sample>(std::move(alphabet), group_events(cells(cases), cells(events),
                                                                    cells(times), symbol_of_event));
}

}  // namespace langspan::python
