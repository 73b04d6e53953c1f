// Times gnark-crypto on request: each line of input names an operation, and the answer is the
// microseconds of one short round of it.
package main

import (
	"bufio"
	"fmt"
	"log"
	"math/big"
	"os"
	"time"

	"github.com/consensys/gnark-crypto/ecc"
	bls377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	bls381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254"
)

const (
	pairs = 100
	terms = 1 << 14
	round = 4 * time.Millisecond
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func scalars(count int) []fr.Element {
	list := make([]fr.Element, count)
	for i := range list {
		must(list[i].SetRandom())
	}
	return list
}

type point[T any] interface {
	*T
	ScalarMultiplicationBase(*big.Int) *T
}

func points[T any, P point[T]](count int) []T {
	list := make([]T, count)
	for i, scalar := range scalars(count) {
		P(&list[i]).ScalarMultiplicationBase(scalar.BigInt(new(big.Int)))
	}
	return list
}

func pairing[G1, G2, GT any, P point[G1], Q point[G2]](pair func([]G1, []G2) (GT, error)) func() {
	ps, qs, i := points[G1, P](pairs), points[G2, Q](pairs), 0
	return func() {
		i = (i + 1) % pairs
		must(pair(ps[i:i+1], qs[i:i+1]))
	}
}

func main() {
	ps, qs, ks := points[bls381.G1Affine](terms), points[bls381.G2Affine](pairs), scalars(terms)
	lines := make([][2][len(bls381.LoopCounter) - 1]bls381.LineEvaluationAff, pairs)
	for i, q := range qs {
		lines[i] = bls381.PrecomputeLines(q)
	}
	operations := map[string]func(){
		"bls12-381": pairing(bls381.Pair),
		"bls12-377": pairing(bls377.Pair),
		"bn254":     pairing(bn254.Pair),
		"product":   func() { must(bls381.Pair(ps[:pairs], qs)) },
		"stored":    func() { must(bls381.PairFixedQ(ps[:pairs], lines)) },
		"sum":       func() { must(new(bls381.G1Jac).MultiExp(ps, ks, ecc.MultiExpConfig{NbTasks: 1})) },
	}
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		operation, start, calls := operations[input.Text()], time.Now(), 0
		for ; time.Since(start) < round; calls++ {
			operation()
		}
		fmt.Println(time.Since(start).Seconds() * 1e6 / float64(calls))
	}
}
