#pragma once

#include <langspan/core/config.hpp>
#include <langspan/views/own_view.hpp>

namespace langspan::detail {

LANGSPAN_INLINE void OwnView::cut(const Text& text, Pieces& out) const {
  const WordView word = text;
  for (const std::vector<std::size_t>& piece : find_(text)) {
    for (const std::size_t place : piece) {
      if (place >= word.size()) {
        throw InputError("the view " + quote(name_) + " gives a place beyond the string");
      }
      out.add(word[place], place);
    }
    out.end_piece();
  }
}

LANGSPAN_INLINE std::string OwnView::lead_in(const Alphabet& /*alphabet*/) const {
  return name_ + ": ";
}

LANGSPAN_INLINE Record OwnView::record() const {
  return Record::of_kind("own").with("name", Record::of_text(name_));
}

LANGSPAN_INLINE ViewPtr own_view(const std::string& name, const ViewPtr& view) {
  static std::mutex mutex;
  static std::map<std::string, ViewPtr> views;
  const std::scoped_lock lock(mutex);
  if (view) {
    views[name] = view;
  }
  if (!views.contains(name)) {
    throw InputError("it needs the view " + quote(name) + ", which this program has not defined");
  }
  return views[name];
}

}  // namespace langspan::detail

namespace langspan {

LANGSPAN_INLINE ViewPtr define_view(const std::string& name, PieceFinder find) {
  return detail::own_view(name, std::make_shared<detail::OwnView>(name, std::move(find)));
}

}  // namespace langspan
