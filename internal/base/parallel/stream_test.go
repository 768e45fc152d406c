package parallel

import (
	"errors"
	"runtime"
	"testing"
)

func TestResultsComeInOrderBeforeTheProducersError(t *testing.T) {
	broken, next := errors.New("broken"), 0
	err := Stream(func(send func(int) error) error {
		for i := range 500 {
			if err := send(i); err != nil {
				return err
			}
		}
		return broken
	}, func(i int) int {
		for range i % 7 {
			runtime.Gosched()
		}
		return 2 * i
	}, func(doubled int) error {
		if doubled != 2*next {
			t.Errorf("result %d is %d", next, doubled)
		}
		next++
		return nil
	})
	if !errors.Is(err, broken) || next != 500 {
		t.Errorf("got %v after %d results", err, next)
	}
}

func TestAnErrorDoesNotWaitForABlockedProducer(t *testing.T) {
	broken := errors.New("broken")
	err := Stream(func(send func(int) error) error {
		err := send(1)
		<-t.Context().Done()
		return err
	}, func(i int) int { return i }, func(int) error { return broken })
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}
