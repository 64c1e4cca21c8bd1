#include "model/simulation/engine/simulate.h"
#include "tests/fuzz/targets.h"

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

using namespace rollscope;
using namespace rollscope::teaching;

/// ROLLSCOPE_FUZZ_TARGET names a function of targets.h.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    // A run of a million events is no finding, and would take the time of a thousand others.
    // One that does not answer the request to stop is left for libFuzzer's -timeout.
    std::stop_source tooLong;
    const std::jthread watch([&tooLong](const std::stop_token& done) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, done, 2s, [] { return false; });
        tooLong.request_stop();
    });
    try {
        fuzzing::ROLLSCOPE_FUZZ_TARGET({data, data + size}, tooLong.get_token());
    } catch (const InputError&) {
        return 0;
    } catch (const Cancelled&) {
        return -1; // not kept in the corpus
    }
    return 0;
}
