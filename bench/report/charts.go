package report

import (
	"bytes"
	"fmt"
	"image/color"
	"os"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/saker-go/json/bench/race"
)

var (
	blue     = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	paleBlue = color.RGBA{0xa6, 0xcf, 0xe8, 0xff}
	red      = color.RGBA{0xd5, 0x3e, 0x00, 0xff}
	grey     = color.Gray{0x60}

	// peerColours stay apart for readers with colour blindness.
	peerColours = []color.Color{
		color.Gray{0x70}, color.RGBA{0xe6, 0x9f, 0x00, 0xff}, color.RGBA{0x00, 0x9e, 0x73, 0xff},
		color.RGBA{0xcc, 0x79, 0xa7, 0xff}, color.RGBA{0xe0, 0xd4, 0x42, 0xff}, color.Gray{0xc0},
	}
)

func init() {
	sans := font.Font{Typeface: "Liberation", Variant: "Sans"}
	plot.DefaultFont, plotter.DefaultFont = sans, sans
}

func newChart(title string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.Title.Padding, p.Title.TextStyle.Font.Size = title, 10, 13
	p.X.Label.TextStyle.Font.Size, p.X.Label.Padding = 9, 6
	p.Y.Label.TextStyle.Font.Size = 10
	return p
}

// drawLeads draws a bar for each main contest's lead, and a dot for each of its rows.
func (r Results) drawLeads(file string) error {
	p := newChart("How many times as fast saker is as the fastest other library")
	p.X.Label.Text = "Bars: geometric mean. Dots: single documents, red where saker loses.\n" + r.Machine
	var (
		names []string
		means plotter.Values
		dots  plotter.XYs
	)
	for _, c := range slices.Backward(mainContests) {
		s, ok := r.score(c)
		if !ok {
			continue
		}
		for _, lead := range s.each {
			dots = append(dots, plotter.XY{X: lead, Y: float64(len(names))})
		}
		names, means = append(names, fmt.Sprintf("%s: %.2f×", c.work, s.mean)), append(means, s.mean)
	}
	bars, err := plotter.NewBarChart(means, 15)
	if err != nil {
		return err
	}
	bars.Horizontal, bars.Color, bars.LineStyle.Width = true, paleBlue, 0
	rows, err := plotter.NewScatter(dots)
	if err != nil {
		return err
	}
	rows.GlyphStyleFunc = func(i int) draw.GlyphStyle {
		style := draw.GlyphStyle{Color: blue, Radius: 2.5, Shape: draw.CircleGlyph{}}
		if dots[i].X < 1 {
			style.Color = red
		}
		return style
	}
	even, err := plotter.NewLine(plotter.XYs{{X: 1, Y: -0.6}, {X: 1, Y: float64(len(names)) - 0.4}})
	if err != nil {
		return err
	}
	even.Color, even.Dashes = grey, []vg.Length{3, 2}
	p.Add(bars, even, rows)
	p.NominalY(names...)
	p.Y.Tick.Label.Font.Size, p.Y.Padding = 11, 28 // with room for a viewer's wider font
	p.X.Tick.Marker = plot.TickerFunc(wholeTimes)
	return save(p, file, 660, 430)
}

func wholeTimes(_, highest float64) (ticks []plot.Tick) {
	for x := 0; float64(x) <= highest; x += 1 + int(highest)/15 {
		ticks = append(ticks, plot.Tick{Value: float64(x), Label: fmt.Sprint(x, "×")})
	}
	return ticks
}

// drawSpeeds draws every entry's MB/s on every document of a contest.
func (r Results) drawSpeeds(file string, c comparison) error {
	const barWidth = 7
	p := newChart(c.work)
	p.Y.Label.Text = "MB/s"
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, color.Gray{0xe0}
	p.Add(grid)
	rows := r.rows(defaultBuild, c.contest)
	entries := entriesOf(rows)
	for i, entry := range entries {
		speeds := make(plotter.Values, len(rows))
		for j, row := range rows {
			if cell, ok := row.Fastest(entry); ok {
				speeds[j] = row.Speed(cell)
			}
		}
		bars, err := plotter.NewBarChart(speeds, barWidth)
		if err != nil {
			return err
		}
		bars.Color, bars.LineStyle.Width = blue, 0
		if race.IsPeer(entry) {
			bars.Color = peerColours[(i-1)%len(peerColours)]
		}
		bars.Offset = barWidth * (vg.Length(i) - vg.Length(len(entries)-1)/2)
		p.Add(bars)
		p.Legend.Add(entry, bars)
	}
	var documents []string
	for _, row := range rows {
		documents = append(documents, row.Document)
	}
	p.NominalX(documents...)
	p.X.Min, p.X.Max = -0.5, p.X.Max+1.5 // with room for the legend
	p.Legend.Padding = 2
	p.Legend.Top, p.Legend.TextStyle.Font.Size, p.Legend.ThumbnailWidth = true, 10, 10
	return save(p, file, 700, 260)
}

func save(p *plot.Plot, file string, width, height vg.Length) error {
	const margin = 10
	svg := vgsvg.New(width, height)
	canvas := draw.New(svg)
	canvas.SetColor(color.White) // legible on a dark page too
	canvas.Fill(canvas.Path())
	p.Draw(draw.Crop(canvas, margin, -margin, margin, -margin))
	var out bytes.Buffer
	if _, err := svg.WriteTo(&out); err != nil {
		return err
	}
	// Few readers have Liberation Sans, and Arial has the same widths.
	text := bytes.ReplaceAll(out.Bytes(), []byte("font-family:Liberation Sans"), []byte("font-family:Liberation Sans,Arial,sans-serif"))
	return os.WriteFile(file, text, 0o666)
}
