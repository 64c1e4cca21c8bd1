#include "model/input/read_settings.h"

#include "model/kubernetes/api/field_rules.h"

namespace rollscope::input {
namespace {

std::optional<Duration> positiveSeconds(const FieldReader& field)
{
    const auto duration = field.seconds();
    if (duration == 0s) {
        field.refuse("at least 0.001 seconds");
        return std::nullopt;
    }
    return duration;
}

ImageBehaviour readImage(const FieldReader& field)
{
    field.checkKeys({"pullSeconds",       "startSeconds", "drainSeconds",   "fault",
                     "faultAfterSeconds", "errorRate",    "exclusive",      "listenSeconds",
                     "warmSeconds",       "coldSlowdown", "modelGigabytes", "initSeconds",
                     "preStopSeconds",    "port",         "needs",          "dependency",
                     "rejectsEnv",        "probePaths",   "memory",         "startCpu",
                     "startCpuSeconds"});
    ImageBehaviour image;
    image.pull = field["pullSeconds"].seconds().value_or(image.pull);
    image.start = field["startSeconds"].seconds().value_or(image.start);
    image.drain = field["drainSeconds"].seconds().value_or(image.drain);
    if (const FieldReader init = field["initSeconds"]; init.value().isMap()) {
        for (const auto& [container, time] : init.members()) {
            image.initByContainer[container] = time.required().seconds().value_or(0s);
        }
    } else {
        image.init = init.seconds();
    }
    image.preStop = field["preStopSeconds"].seconds();
    image.fault = field["fault"]
                      .choice<ImageFault>({{"neverReady", ImageFault::NeverReady},
                                           {"imagePull", ImageFault::ImagePull},
                                           {"crash", ImageFault::Crash},
                                           {"oom", ImageFault::Oom},
                                           {"errors", ImageFault::Errors},
                                           {"none", ImageFault::None}})
                      .value_or(image.fault);
    image.faultAfter = field["faultAfterSeconds"].seconds().value_or(image.faultAfter);
    image.errorRate = field["errorRate"].number(0, 1).value_or(image.errorRate);
    image.exclusive = readText(field["exclusive"]).value_or("");
    image.listen = field["listenSeconds"].seconds();
    image.warmUp = field["warmSeconds"].seconds().value_or(image.warmUp);
    image.coldSlowdown = field["coldSlowdown"].number(1, 1000).value_or(image.coldSlowdown);
    image.modelGigabytes = field["modelGigabytes"].number(0, 100'000).value_or(0);
    image.memory = readQuantity(field["memory"], memoryResource).value_or(0);
    image.startCpu = readQuantity(field["startCpu"], cpuResource).value_or(0);
    if (image.startCpu > 0) {
        image.startCpuTime = field["startCpuSeconds"].seconds().value_or(image.start);
    }
    const FieldReader port = field["port"];
    for (const FieldReader& item : port.value().isList() ? port.items() : std::vector{port}) {
        if (const std::optional<int> number = item.integer(1, 65535)) {
            image.ports.push_back(*number);
        }
    }
    image.needs = field["needs"].strings();
    image.dependency = readText(field["dependency"]).value_or("");
    image.rejectsEnv = field["rejectsEnv"].stringMap();
    for (const auto& [path, test] : field["probePaths"].members()) {
        image.probePaths[path] =
            test.required()
                .choice<ProbeCriterion>({{"listening", ProbeCriterion::Listening},
                                         {"loaded", ProbeCriterion::Loaded},
                                         {"warm", ProbeCriterion::Warm},
                                         {"dependency", ProbeCriterion::Dependency}})
                .value_or(ProbeCriterion::Loaded);
    }
    image.tree = field.value();
    return image;
}

} // namespace

std::optional<std::string> readText(const FieldReader& field)
{
    return field.value().isNumber() ? field.value().text() : field.string();
}

std::map<std::string, ImageBehaviour, std::less<>> readImages(const FieldReader& images)
{
    std::map<std::string, ImageBehaviour, std::less<>> behaviours;
    for (const auto& [reference, field] : images.members()) {
        behaviours[reference] = readImage(field);
    }
    return behaviours;
}

std::map<std::string, GateBehaviour, std::less<>> readGates(const FieldReader& gates)
{
    std::map<std::string, GateBehaviour, std::less<>> behaviours;
    for (const auto& [name, field] : gates.members()) {
        if (!field.value().isString()) {
            behaviours[name].delay = field.seconds().value_or(never);
        } else if (field.value().text() == registeredGate) {
            behaviours[name].followsRegistration = true;
        } else {
            field.refuse("a number of seconds, \"registered\" or null");
        }
    }
    return behaviours;
}

std::optional<TrafficSettings> readTraffic(const FieldReader& traffic)
{
    if (!traffic.expectMap()) {
        return std::nullopt;
    }
    traffic.checkKeys({"requestsPerSecond", "requestSeconds", "podConcurrency",
                       "endpointLagSeconds", "registrationSeconds", "retries",
                       "queueTimeoutSeconds", "tokens", "firstTokenSeconds", "requestCpuSeconds"});
    TrafficSettings settings;
    settings.requestsPerSecond =
        traffic["requestsPerSecond"].required().number(0, mostRequestsPerSecond).value_or(0);
    settings.requestTime = traffic["requestSeconds"].seconds().value_or(settings.requestTime);
    settings.podConcurrency = traffic["podConcurrency"].integer(1);
    settings.endpointLag = traffic["endpointLagSeconds"].seconds().value_or(0s);
    settings.registration = traffic["registrationSeconds"].seconds();
    settings.retries = traffic["retries"].integer(0, 100).value_or(0);
    settings.queueTimeout = traffic["queueTimeoutSeconds"].seconds();
    settings.tokens = traffic["tokens"].integer(0, 1'000'000).value_or(0);
    settings.firstToken = traffic["firstTokenSeconds"].seconds().value_or(0s);
    settings.requestCpuSeconds = traffic["requestCpuSeconds"].number(0, 1000);
    if (settings.firstToken > settings.requestTime) {
        traffic["firstTokenSeconds"].refuse("no longer than requestSeconds, of which it is a part");
    }
    settings.tree = traffic.value();
    return settings;
}

std::vector<LoadStep> readLoad(const FieldReader& load)
{
    std::vector<LoadStep> steps;
    for (const FieldReader& entry : load.items()) {
        if (!entry.required().expectMap()) {
            continue;
        }
        entry.checkKeys({"at", "cpu"});
        const auto at = entry["at"].required().seconds();
        const auto cpu = readQuantity(entry["cpu"].required(), cpuResource);
        if (at && !steps.empty() && *at < steps.back().at) {
            entry["at"].refuse("no earlier than the entry before it");
        } else if (at && cpu) {
            steps.push_back({*at, *cpu});
        }
    }
    return steps;
}

std::optional<GuardSettings> readGuards(const FieldReader& guards)
{
    if (!guards.expectMap()) {
        return std::nullopt;
    }
    guards.checkKeys({"windowSeconds", "healthyWindows", "errorTolerance", "failingWindows",
                      "maxQueue", "maxReadySeconds", "graceShare"});
    GuardSettings settings;
    settings.window = positiveSeconds(guards["windowSeconds"]).value_or(settings.window);
    settings.healthyWindows =
        guards["healthyWindows"].integer(0, 1000).value_or(settings.healthyWindows);
    settings.errorTolerance =
        guards["errorTolerance"].number(0, 1).value_or(settings.errorTolerance);
    settings.failingWindows =
        guards["failingWindows"].integer(1, 1000).value_or(settings.failingWindows);
    settings.maxQueue = guards["maxQueue"].integer();
    settings.maxReadyTime = positiveSeconds(guards["maxReadySeconds"]);
    settings.graceShare = guards["graceShare"].number(0, 1).value_or(settings.graceShare);
    settings.tree = guards.value();
    return settings;
}

} // namespace rollscope::input
