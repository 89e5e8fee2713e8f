name: Pages
on:
  push:
    branches: [main]
permissions:
  contents: read
concurrency: pages
jobs:
  test:
    uses: ./.github/workflows/test.yml
  # Publishes the very files that were tested.
  publish:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
