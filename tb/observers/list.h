// Every observer, as OBSERVER(name) for the `name_observer` that name.c defines.
OBSERVER(miss_classes)
OBSERVER(contention)
