describe('Hunch in practice mode', () => {
  it('lets a visitor sign up, find a market and open the portfolio', () => {
    cy.visit('/');
    cy.contains('Practice money');
    cy.contains('button', 'Get Started').click();
    cy.get('input[name="email"]').type(`smoke-${Date.now()}@example.com`);
    cy.get('input[name="password"]').type('correct horse battery{enter}');
    cy.contains('h1', 'Trending Betting Markets');

    cy.get('input[type="search"]').type('bitc');
    cy.location('search').should('equal', '?q=bitc');
    cy.contains('article a', 'Bitcoin').click();
    cy.contains('h1', 'Bitcoin');

    cy.contains('header a', 'Cash').click();
    cy.contains('h1', 'Your Portfolio');
    cy.contains('No active positions');
  });
});
