#include "report/browser_page.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace wayfield {
namespace {

using nlohmann::json;

Box box_from(const json& sides) { return {{sides.at(0), sides.at(1)}, {sides.at(2), sides.at(3)}}; }
std::string find(const std::string& selector) { return fmt::format("$({})", json(selector).dump()); }

}  // namespace

BrowserPage::BrowserPage(const std::string& html, int width, int height)
    : url_("file://" + folder_.write("report.html", html).string()) {
  const json target = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
  session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"];
  for (const std::string domain : {"Page", "Runtime", "Log", "Network"}) call(domain + ".enable");
  call("Emulation.setDeviceMetricsOverride",
       {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", false}});
  is_loaded_ = false;
  call("Page.navigate", {{"url", url_}});
  while (!is_loaded_) note(chromium_.receive());
  for (int frames = 0; evaluate("document.body.hasAttribute('aria-busy')") == true; ++frames) {
    if (frames == 1000) throw std::runtime_error("the page's script never finished");
  }
}

json BrowserPage::call(const std::string& method, const json& parameters) {
  json request{{"id", ++last_id_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) request["sessionId"] = session_;
  chromium_.send(request);
  json message = chromium_.receive();
  for (; !message.contains("id"); message = chromium_.receive()) note(message);
  if (message.contains("error") || message["result"].contains("exceptionDetails")) {
    throw std::runtime_error(request.dump() + " failed: " + message.dump());
  }
  return message["result"];
}

void BrowserPage::note(const json& event) {
  const std::string method = event.at("method");
  if (method == "Page.loadEventFired") is_loaded_ = true;
  if (method == "Runtime.exceptionThrown" || method == "Runtime.consoleAPICalled" ||
      method == "Log.entryAdded") {
    ADD_FAILURE() << "The page complained: " << event.dump(1);
  }
  if (method == "Network.requestWillBeSent") {
    const std::string url = event.at("params").at("request").at("url");
    EXPECT_TRUE(url == url_ || url.starts_with("data:")) << "The page asked for " << url;
  }
}

json BrowserPage::evaluate(const std::string& expression) {
  const std::string script = R"((async () => {
    const $ = (selector) => document.querySelector(selector);
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    return )" + expression + "; })()";
  return call("Runtime.evaluate",
              {{"expression", script}, {"awaitPromise", true}, {"returnByValue", true}})["result"]["value"];
}

std::string BrowserPage::text_of(const std::string& selector) {
  return evaluate(fmt::format("{0}.checkVisibility() ? {0}.innerText : ''", find(selector)));
}

Box BrowserPage::box_of(const std::string& selector) {
  return box_from(evaluate(fmt::format(
      "['left', 'top', 'right', 'bottom'].map((side) => {}.getBoundingClientRect()[side])", find(selector))));
}

Box BrowserPage::box_of(const std::string& canvas_selector, Colour colour) {
  // From a copy, as reading a page's own canvas makes the browser log a warning.
  const std::string search = R"(((canvas, colour) => {
    const { width, height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    let box = null;
    for (let i = 0; i < width * height; ++i) {
      if (colour.some((value, channel) => data[4 * i + channel] !== value)) continue;
      const [x, y] = [i % width, Math.floor(i / width)];
      box = box ? [Math.min(box[0], x), box[1], Math.max(box[2], x + 1), y + 1] : [x, y, x + 1, y + 1];
    }
    if (!box) throw new Error("no pixel has that colour");
    return box;
  }))";
  const Box pixels = box_from(evaluate(fmt::format("{}({}, [{}, {}, {}])", search, find(canvas_selector),
                                                   colour.red, colour.green, colour.blue)));
  const Vec2 corner = box_of(canvas_selector).low;
  return {corner + pixels.low, corner + pixels.high};
}

void BrowserPage::mouse(const std::string& type, Vec2 place, json details) {
  details.update({{"type", type}, {"x", place.x}, {"y", place.y}});
  call("Input.dispatchMouseEvent", details);
}

void BrowserPage::move_to(Vec2 place) { mouse("mouseMoved", place, json::object()); }

void BrowserPage::drag(Vec2 from, Vec2 to) {
  const json left_button{{"button", "left"}, {"clickCount", 1}};
  move_to(from);
  mouse("mousePressed", from, left_button);
  mouse("mouseMoved", to, left_button);
  mouse("mouseReleased", to, left_button);
}

void BrowserPage::click(const std::string& selector) { click(middle_of(box_of(selector))); }

void BrowserPage::turn_wheel(Vec2 place, double pixels) {
  mouse("mouseWheel", place, {{"deltaX", 0}, {"deltaY", pixels}});
}

void BrowserPage::slide_fingers(const std::vector<Vec2>& from, const std::vector<Vec2>& to) {
  const auto touch = [&](const char* type, const std::vector<Vec2>& places) {
    json fingers = json::array();
    for (const Vec2 place : places)
      fingers.push_back({{"x", place.x}, {"y", place.y}, {"id", fingers.size()}});
    call("Input.dispatchTouchEvent", {{"type", type}, {"touchPoints", fingers}});
  };
  touch("touchStart", from);
  touch("touchMove", to);
  touch("touchEnd", {});
}

std::string BrowserPage::clipboard() {
  evaluate(
      "document.body.appendChild(Object.assign(document.createElement('input'), {id: 'pasted'})).focus()");
  call("Input.dispatchKeyEvent", {{"type", "keyDown"}, {"commands", {"paste"}}});
  return evaluate("$('#pasted').value");
}

}  // namespace wayfield
