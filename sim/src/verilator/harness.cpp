// The C interface to one Verilated model. ports.h defines CLOCK and PORTS for the design.

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "Vtop.h"
#include "ports.h"
#include "verilated_syms.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

struct Port {
    void* value;
    size_t bytes;
};

#define PORT(name) Port{&top.name, sizeof top.name},

#if VM_TRACE
// Verilator treats a failed write as fatal, and then deadlocks. This keeps the error for later.
struct WaveformFile : VerilatedVcdFile {
    int error = 0;

    // Every waveform of ours begins so. See FIRST_LINE in waveform.rs.
    bool open(const std::string& name) override {
        const std::string first_line = "$comment Written by permafrost $end\n";
        return VerilatedVcdFile::open(name) && write(first_line.data(), first_line.size()) > 0;
    }

    ssize_t write(const char* bytes, ssize_t length) override {
        const ssize_t written = error ? length : VerilatedVcdFile::write(bytes, length);
        if (written >= 0 || errno == EINTR) return written;
        error = errno;
        return length;
    }
};
#endif

struct Model {
    VerilatedContext context;
    Vtop top{&context};
    std::vector<Port> ports{PORTS};
    uint64_t time_ps = 0;
    uint64_t half_period_ps = 0;
#if VM_TRACE
    WaveformFile file;
    VerilatedVcdC waveform{&file};
#endif

    void half_cycle(bool level) {
        top.CLOCK = level;
        top.eval();
#if VM_TRACE
        waveform.dump(time_ps);
        time_ps += half_period_ps;
#endif
    }
};

extern "C" {

Model* model_create(const char* vcd, uint64_t half_period_ps) {
    Model* model = new Model;
    model->half_period_ps = half_period_ps;
#if VM_TRACE
    model->context.traceEverOn(true);
    model->top.trace(&model->waveform, 99);
    model->waveform.open(vcd);
#endif
    model->top.eval();
    return model;
}

// Closes the waveform, and gives the errno of the first write that failed.
int model_finish(Model* model) {
#if VM_TRACE
    model->waveform.close();
    return model->file.error;
#else
    return 0;
#endif
}

void model_destroy(Model* model) {
    // Verilator's destructors find their context through a thread-local.
    Verilated::threadContextp(&model->context);
    delete model;
}

void model_write(Model* model, size_t port, const void* value, size_t bytes) {
    const Port& target = model->ports.at(port);
    std::memset(target.value, 0, target.bytes);
    std::memcpy(target.value, value, std::min(bytes, target.bytes));
}

void model_read(Model* model, size_t port, void* value, size_t bytes) {
    const Port& source = model->ports.at(port);
    std::memset(value, 0, bytes);
    std::memcpy(value, source.value, std::min(bytes, source.bytes));
}

void model_settle(Model* model) { model->top.eval(); }

void model_tick(Model* model) {
    model->half_cycle(false);
    model->half_cycle(true);
}

void model_run_unrecorded(Model* model, size_t cycles) {
    for (size_t edge = 0; edge < 2 * cycles; edge++) {
        model->top.CLOCK = edge % 2;
        model->top.eval();
    }
}

// The words of one SPRAM, counting them in the order of their instance names.
uint16_t* model_spram(Model* model, size_t bank) {
    for (const auto& scope : *model->context.scopeNameMap()) {
        const VerilatedVar* words = scope.second->varFind("spram_words");
        if (words && bank-- == 0) return static_cast<uint16_t*>(words->datap());
    }
    return nullptr;
}
}
