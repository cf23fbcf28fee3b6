// A platform around Flynn, with a memory and a peripheral of its own.
#ifndef EXAMPLES_SYSTEMC_PLATFORM_H
#define EXAMPLES_SYSTEMC_PLATFORM_H

#include <flynn/systemc.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <unordered_map>

// Pages appear, zeroed, when they are first used.
struct sparse_memory : sc_core::sc_module {
    static constexpr unsigned page_bytes = 4096;
    tlm_utils::simple_target_socket<sparse_memory> socket{"socket"};
    std::unordered_map<uint64_t, std::array<unsigned char, page_bytes>> pages;

    explicit sparse_memory(const sc_core::sc_module_name &name) : sc_module(name) {
        socket.register_b_transport(this, &sparse_memory::b_transport);
        socket.register_transport_dbg(this, &sparse_memory::copy);
    }

    unsigned copy(tlm::tlm_generic_payload &payload) {
        for (unsigned done = 0, part = 0; done < payload.get_data_length(); done += part) {
            const uint64_t address = payload.get_address() + done;
            unsigned char *stored = &pages[address / page_bytes][address % page_bytes];
            unsigned char *data = payload.get_data_ptr() + done;
            part = std::min<unsigned>(payload.get_data_length() - done, page_bytes - address % page_bytes);
            std::memcpy(payload.is_read() ? data : stored, payload.is_read() ? stored : data, part);
        }
        return payload.get_data_length();
    }

    void b_transport(tlm::tlm_generic_payload &payload, sc_core::sc_time &) {
        copy(payload);
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }
};

// Storing an address to it makes it, a microsecond later, write the time in nanoseconds there and interrupt.
// A load lowers the interrupt.
struct time_stamper : sc_core::sc_module {
    tlm_utils::simple_target_socket<time_stamper> socket{"socket"};
    tlm_utils::simple_initiator_socket<time_stamper> dma{"dma"};
    sc_core::sc_out<bool> interrupt{"interrupt"};
    sc_core::sc_event asked, acknowledged;
    uint64_t destination = 0;

    SC_HAS_PROCESS(time_stamper);
    explicit time_stamper(const sc_core::sc_module_name &name) : sc_module(name) {
        socket.register_b_transport(this, &time_stamper::b_transport);
        SC_THREAD(work);
        set_stack_size(8 << 20);  // Flynn's model runs on this stack while it serves the DMA.
    }

    void b_transport(tlm::tlm_generic_payload &payload, sc_core::sc_time &) {
        const bool fits =
            payload.get_address() == FLYNN_EXTERNAL_BASE && payload.get_data_length() == sizeof destination;
        if (fits && payload.is_write()) {
            std::memcpy(&destination, payload.get_data_ptr(), sizeof destination);
            asked.notify(1, sc_core::SC_US);
        } else if (fits) {
            std::memcpy(payload.get_data_ptr(), &destination, sizeof destination);
            acknowledged.notify();
        }
        payload.set_response_status(fits ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE);
    }

    void work() {
        for (;;) {
            wait(asked);
            auto now = static_cast<uint64_t>(sc_core::sc_time_stamp() / sc_core::sc_time(1, sc_core::SC_NS));
            tlm::tlm_generic_payload payload;
            payload.set_write();
            payload.set_address(destination);
            payload.set_data_ptr(reinterpret_cast<unsigned char *>(&now));
            payload.set_data_length(sizeof now);
            payload.set_streaming_width(sizeof now);
            sc_core::sc_time delay;
            dma->b_transport(payload, delay);
            wait(delay);
            interrupt = true;
            wait(acknowledged);
            interrupt = false;
        }
    }
};

struct platform {
    const sc_core::sc_time period{10, sc_core::SC_NS};
    flynn::system system;
    sparse_memory memory{"memory"};
    time_stamper stamper{"stamper"};

    explicit platform(const char *program) : system("flynn", period, program) {
        system.memory.bind(memory.socket);
        system.devices.bind(stamper.socket);
        stamper.dma.bind(system.host);
        stamper.interrupt.bind(system.interrupts[0]);
    }
};

#endif
