package study

import "sync"

// cache keeps the latest results by key. A failure, cancellation included, is not kept.
type cache[T any] struct {
	limit   int
	mutex   sync.Mutex
	entries map[string]T
	keys    []string // oldest first
}

func (c *cache[T]) lookup(key string) (T, bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	value, found := c.entries[key]
	return value, found
}

func (c *cache[T]) put(key string, value T) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.entries == nil {
		c.entries = map[string]T{}
	}
	if _, found := c.entries[key]; !found {
		c.keys = append(c.keys, key)
	}
	c.entries[key] = value
	if len(c.keys) > c.limit {
		delete(c.entries, c.keys[0])
		c.keys = c.keys[1:]
	}
}

func (c *cache[T]) get(key string, compute func() (T, error)) (T, error) {
	if value, found := c.lookup(key); found {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		c.put(key, value)
	}
	return value, err
}
