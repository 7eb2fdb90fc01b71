/* Declares as much of Arduino as the sketch uses, so that a PC's compiler can check it. */

#include <ctype.h>
#include <stddef.h>
#include <stdint.h>

#define SERIAL_8N1 6

struct HardwareSerial {
    void begin(unsigned long baud);
#ifdef ARDUINO_ARCH_ESP32
    void begin(unsigned long baud, uint32_t config, int8_t rx_pin, int8_t tx_pin);
#endif
    int available();
    int read();
    int peek();
    long parseInt();
    size_t write(uint8_t byte);
    size_t println(const char *text);
};

extern HardwareSerial Serial, Serial1;

/* Its unsigned long has 32 bits. */
uint32_t millis();
